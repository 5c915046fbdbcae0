"""The gate in a Voyager-style loop: ask, check, run, keep.

`python examples/voyager_loop.py` plays it with a scripted model, in the sandbox.
"""

import psn_tools as psn


def learn(gate, task, ask_model, run_on_bot, attempts=4):
    """Gives the name of the skill that was learned, or None."""
    feedback = ""
    for _ in range(attempts):
        verdict = gate.check(ask_model(f"{task}\n{feedback}"), description=task)
        if not verdict.accepted:
            feedback = verdict.feedback  # No step in the game was spent on this reply.
            continue
        name = verdict.changes.put[0].name
        feedback = run_on_bot(verdict.library, name)
        if not feedback:
            gate.accept(verdict)
            return name
    return None


def scripted_model(prompt):
    """Stands in for an LLM. It gets the block's name right once it has been told."""
    print(f"Prompt: {prompt}")
    block = "oak_log" if "oak_log" in prompt else "oak_logs"
    code = f'async function chop(bot) {{\n  await mineBlock(bot, "{block}", 2);\n}}'
    return f"Here it is:\n```js\n{code}\n```"


def run_in_sandbox(library, name):
    """Stands in for the game and the critic. Gives what went wrong, if anything did."""
    run = psn.run(library, name, world=psn.World(nearby={"oak_log": 4}))
    return "" if run.state.inventory.get("oak_log", 0) >= 2 else "The bot has too few logs."


if __name__ == "__main__":
    with psn.Gate(psn.Library()) as gate:
        print("Learned:", learn(gate, "Get two logs.", scripted_model, run_in_sandbox))
        print("Library:", *gate.library.skills)
