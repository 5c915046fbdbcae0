from pathlib import Path

import pytest

from analyzer.errors import PsnError
from psn_tools.agent.concepts.options import LearnOptions, read_options
from psn_tools.studies.experiments.plan import read_plan
from psn_tools.studies.experiments.variants import VARIANTS

HEAD = "seeds = 2\niterations = 5\n"
TWO = HEAD + "[variants.psn]\n[variants.flat]\n[[predictions]]\nclaim = 'c'\n"


@pytest.fixture
def plan_of(tmp_path):
    def read(text):
        (tmp_path / "my plan.toml").write_bytes(text.encode())
        return read_plan(tmp_path / "my plan.toml")

    return read


def test_a_variant_overrides_what_it_is_like_and_that_the_shared_settings(plan_of):
    plan = plan_of(
        HEAD
        + """
        [settings]
        noise = 0.2
        rehearsals = 2
        refactor-every = 4
        [variants.psn]
        [variants.bare]
        like = ["no-rehearsal", "no-replay"]
        replay = true
        refactor_every = 9
        """
    )
    full, bare = (variant.options for variant in plan.variants)
    assert full == LearnOptions(noise=0.2, rehearsals=2, refactor_every=4)
    assert bare == LearnOptions(noise=0.2, rehearsals=0, refactor_every=9)
    assert (plan.title, plan.seeds) == ("my plan", (0, 1))


def test_the_named_variants_are_valid_and_all_differ():
    assert len({read_options(table, name) for name, table in VARIANTS.items()}) == 13


def test_paths_count_from_the_plan(plan_of, tmp_path):
    (tmp_path / "früh").mkdir()
    (variant,) = plan_of(HEAD + "[variants.static]\nstart = 'früh'").variants
    assert variant.options.start == str(tmp_path / "früh")


def test_a_plan_saved_on_windows_is_the_same(plan_of):
    text = HEAD + "[variants.flat]\n"
    assert plan_of("\ufeff" + text.replace("\n", "\r\n")) == plan_of(text)


def test_the_examples_are_valid_plans():
    examples = Path(__file__).parents[4] / "examples"
    assert read_plan(examples / "predictions.toml").predictions
    assert [each.name for each in read_plan(examples / "variants.toml").variants] == [*VARIANTS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seeds = ", "not valid TOML"),
        (HEAD, "variants: this key is required"),
        ("seed = 2\n[variants.psn]", "seed: unknown key"),
        ("seeds = 0\niterations = 1\n[variants.psn]", "seeds = 0: .* greater than or equal to 1"),
        ("seeds = [1, 1]\niterations = 1\n[variants.psn]", "a seed is there twice"),
        ("seeds = 9999\niterations = 1\n[variants.psn]\n[variants.flat]", "10,000 runs at most"),
        ("seeds = 2\n[variants.psn]", "how long a run is"),
        (HEAD + "columns = ['speed']\n[variants.psn]", "'speed' is no metric"),
        (HEAD + "[variants.no-gatting]", "'no-gatting' is no named variant"),
        (HEAD + "[variants.a]\nlike = 'voyager'", "'voyager' is no named variant"),
        (HEAD + "[variants.'../up']\nnoise = 0.1", "a name has up to 64"),
        (HEAD + "[variants.a]\nnoise = 0.1\n[variants.A]\nnoise = 0.2", "differ only in case"),
        (HEAD + "[variants.a]\nnoise = 2", r"\[variants.a\]: noise = 2"),
        (HEAD + "[settings]\nnois = 1\n[variants.psn]", r"\[settings\]: unknown setting 'nois'"),
        (HEAD + "[variants.a]\nseed = 2", "comes from the plan's `seeds`"),
        (HEAD + "[variants.static]", "`start` or `pretrain`"),
        (HEAD + "[variants.static]\npretrain = true", "pretrain must be a number"),
        (HEAD + "[variants.static]\nstart = 'gone'", "gone: no such file"),
        (HEAD + "[variants.no-gate]\nenv = 'crafter'", "only in the sandbox"),
        (HEAD + "[variants.psn]\nenv = 'minecraft'", "share one server's world"),
        (TWO + "metrics = ['skills']\nvariants = ['psn', 'x']", "'x' is no variant"),
        (TWO + "metrics = ['skills']\nvariants = ['psn']", "one metric and several variants"),
        (TWO + "variants = ['psn']", "predictions 1 metrics: this key is required"),
    ],
)
def test_a_bad_plan_is_refused_with_its_name_and_the_cause(plan_of, text, message):
    with pytest.raises(PsnError, match=f"my plan.toml.*{message}"):
        plan_of(text)
