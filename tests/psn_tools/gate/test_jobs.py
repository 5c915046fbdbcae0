def skill(name, body):
    return f"async function {name}(bot) {{\n{body}\n}}"


PLANKS = "await craftItem(bot, 'oak_planks', 2);"
CHEST = "await craftItem(bot, 'chest');"
IF_SHORT = "if (bot.inventory.count(mcData.itemsByName.oak_planks.id) < 8)"
DIRT = "await mineBlock(bot, 'dirt');"


def errors(verdict):
    return [(f.skill, f.rule) for f in verdict.findings if f.severity == "error"]


def test_a_skill_that_does_another_job_than_its_task_is_refused(gate_of):
    reply = skill("craftChest", CHEST)
    assert gate_of().check(reply).accepted
    verdict = gate_of().check(reply, description="Craft 2 chests")
    assert (verdict.stage, errors(verdict)) == ("job", [("craftChest", "delivers-nowhere")])
    assert "gains only 1" in verdict.feedback


def test_an_edit_may_not_drop_a_step_but_may_take_another_way(gate_of):
    gate = gate_of(skill("craftChest", f"{IF_SHORT} {PLANKS} {CHEST}"))
    assert errors(gate.check(skill("craftChest", CHEST))) == [("craftChest", "regression")]
    assert gate.check(skill("craftChest", f"{PLANKS} {CHEST}")).accepted


def test_an_edit_may_not_spoil_a_caller(gate_of):
    gate = gate_of(skill("work", CHEST), skill("craftChest", "await work(bot);"))
    assert errors(gate.check(skill("work", DIRT))) == [("craftChest", "regression")]


def test_a_new_task_changes_the_job_on_purpose(gate_of):
    gate = gate_of(skill("craftChest", CHEST))
    assert not gate.check(skill("craftChest", DIRT)).accepted
    assert gate.check(skill("craftChest", DIRT), description="Mine 1 dirt").accepted


def test_a_failure_that_the_old_version_had_is_a_warning(gate_of):
    verdict = gate_of(skill("craftChest", DIRT)).check(skill("craftChest", DIRT * 2))
    assert verdict.accepted
    assert [(f.rule, f.severity) for f in verdict.findings] == [("delivers-nowhere", "warning")]
