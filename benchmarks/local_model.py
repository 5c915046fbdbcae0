"""Greedy replies of a small chat model on the CPU, many at a time. It needs torch and transformers.

All chats of a batch are packed into one sequence, under a mask that keeps them apart. The prompt
that they share is then read once, nothing is padded, and a finished reply costs nothing more.
"""

from itertools import takewhile

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

OPENING = "```js\n"
"""Each reply is begun with this, and ends with its first function or its fence."""
ENDINGS = ("\n}", "```")
MOST_TOKENS = 160
SHARED = -1


class _Cache:
    """Keys and values in memory that is set aside once, so that no step copies them."""

    def __init__(self, size: int) -> None:
        self.size, self.length = size, 0
        self.layers: dict[int, torch.Tensor] = {}

    def get_seq_length(self, *_: object) -> int:
        return self.length

    def update(self, keys: torch.Tensor, values: torch.Tensor, layer: int, *_, **__) -> tuple:
        if layer not in self.layers:
            self.layers[layer] = torch.empty(2, 1, keys.shape[1], self.size, keys.shape[3])
        kept = self.layers[layer][:, :, :, : self.length + keys.shape[2]]
        kept[0, :, :, self.length :], kept[1, :, :, self.length :] = keys, values
        return kept[0], kept[1]


class LocalModel:
    def __init__(self, name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)

    @torch.inference_mode()
    def replies(self, chats: list[list[dict[str, str]]]) -> list[str]:
        prompts = [self._tokens(chat) for chat in chats]
        columns = zip(*(prompt[:-1] for prompt in prompts), strict=False)
        shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
        self._cache = _Cache(sum(map(len, prompts)) + len(chats) * MOST_TOKENS)
        self._owners: list[int] = []
        self._read([(SHARED, place, token) for place, token in enumerate(prompts[0][:shared])])
        for chat, prompt in enumerate(prompts):
            self._read([(chat, place, prompt[place]) for place in range(shared, len(prompt) - 1)])
        rows = [list(prompt) for prompt in prompts]
        texts, writing = [""] * len(chats), list(range(len(chats)))
        for _ in range(MOST_TOKENS):
            states = self._read([(chat, len(rows[chat]) - 1, rows[chat][-1]) for chat in writing])
            chosen = self._model.lm_head(states).argmax(-1).tolist()
            for chat, token in zip(list(writing), chosen, strict=True):
                rows[chat].append(token)
                written = rows[chat][len(prompts[chat]) :]
                texts[chat] = self._tokenizer.decode(written, skip_special_tokens=True)
                if token == self._tokenizer.eos_token_id or any(e in texts[chat] for e in ENDINGS):
                    writing.remove(chat)
            if not writing:
                break
        return [f"{OPENING}{text.partition('```')[0].rstrip()}\n```" for text in texts]

    def _tokens(self, chat: list[dict[str, str]]) -> list[int]:
        text = self._tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
        return self._tokenizer.encode(text + OPENING, add_special_tokens=False)

    def _read(self, tokens: list[tuple[int, int, int]]) -> torch.Tensor:
        """Each token comes with its chat and its place there. Gives their last hidden states."""
        if not tokens:
            return torch.empty(0)
        chats, places, ids = torch.tensor(tokens).T
        self._owners += chats.tolist()
        owners = torch.tensor(self._owners)
        mask = ((owners == chats[:, None]) | (owners == SHARED)).tril(self._cache.length)
        output = self._model.model(
            input_ids=ids[None],
            position_ids=places[None],
            attention_mask=mask[None, None],
            past_key_values=self._cache,
        )
        self._cache.length = len(owners)
        return output.last_hidden_state[0]
