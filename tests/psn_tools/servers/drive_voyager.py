"""Plays one task with Voyager's own classes, and prints what its model and its game were sent.

Run it in a checkout, with the model's replies as arguments. The packages that talk to the model,
the game and the vector store are replaced, and so is Babel, by esprima.
"""

import json
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import esprima

REPLACED = (
    *("langchain", "langchain.chat_models", "langchain.embeddings.openai", "langchain.prompts"),
    *("langchain.schema", "langchain.vectorstores", "javascript", "pkg_resources", "voyager.env"),
)
STATUS = {"position": {"x": 0.5, "y": 64, "z": 0.5}, "health": 20, "food": 20, "biome": "plains"}
STATUS |= {"entities": {}, "timeOfDay": "day", "equipment": [None] * 6, "inventoryUsed": 1}
STATUS |= {"elapsedTime": 0}
SEEN = {
    "status": STATUS,
    "inventory": {"oak_log": 2},
    "voxels": ["grass_block"],
    "nearbyChests": {},
}
replies, prompts, programs = sys.argv[1:], [], []


class Message(SimpleNamespace):
    def format(self, **values):
        return self


class Declaration(dict):
    __getattr__ = dict.get


def model(messages):
    prompts.append(messages[-1].content)
    return Message(content=replies.pop(0))


def step(code, **_):
    programs.append(code)
    return [["observe", SEEN]]


def parse(code):
    nodes = esprima.parseScript(code, range=True).body
    parts = ({"text": code[slice(*n.range)], "async": n.isAsync, **vars(n)} for n in nodes)
    return SimpleNamespace(program=SimpleNamespace(body=list(map(Declaration, parts))))


def replace_packages():
    babel = SimpleNamespace(parse=parse, default=lambda node: SimpleNamespace(code=node.text))
    stand_in = MagicMock(AIMessage=Message, HumanMessage=Message, SystemMessage=Message)
    stand_in.require.return_value = babel
    stand_in.resource_filename.return_value = str(Path("voyager").resolve())
    stand_in.SystemMessagePromptTemplate.from_template.return_value = Message(content="")
    stand_in.Chroma.return_value._collection.count.return_value = 0
    stand_in.ChatOpenAI.return_value.side_effect = model
    stand_in.VoyagerEnv.return_value.step.side_effect = step
    sys.modules.update(dict.fromkeys(REPLACED, stand_in))


if __name__ == "__main__":
    replace_packages()
    sys.path.insert(0, "")
    from voyager import Voyager

    agent = Voyager(mc_port=0, openai_api_key="none")
    agent.critic_agent.check_task_success = lambda **_: (True, "")
    *_, info = agent.rollout(task="Craft 4 oak planks", context="")
    print(json.dumps({"prompts": prompts, "programs": programs, "success": info["success"]}))
