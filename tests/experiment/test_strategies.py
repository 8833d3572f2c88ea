from helpers import plan_of, toy_experiment, write

from lexmt.components import Registry


def planned(folder, strategies, **settings):
    plan = plan_of(toy_experiment(folder, strategies=strategies, **settings))
    return {one.name: one for one in plan.strategies}


def test_each_strategy_finds_the_same_system_without_the_lexicon(tmp_path):
    small = {"corpus": {"sample": 100}}
    entries = ["uem+api", "guided", "control", "control+api", "guided+mwe-learned"]
    entries += [{"name": f"small-{use}", "use": use, **small} for use in ("guided", "cem")]
    found = planned(tmp_path, entries)
    assert {name: (one.control_use, one.control) for name, one in found.items()} == {
        "baseline": (None, None),
        "uem+api": ("baseline", "baseline"),
        "guided": ("control", "control"),
        "control": (None, None),
        "control+api": ("control", "control"),
        "guided+mwe-learned": ("control+mwe-learned", None),
        "baseline@sample=100": (None, None),
        "small-guided": ("control", None),
        "small-cem": ("baseline", "baseline@sample=100"),
    }


def test_each_strategy_says_what_it_is(tmp_path):
    names = [name for kind in Registry().kinds for name in kind.names()]
    write(tmp_path / "list.txt", ["old dog"])
    config = toy_experiment(tmp_path, strategies=names)
    config.write_text(config.read_text().replace('"dev":', '"expressions": "list.txt", "dev":'))
    said = {one.name: one.description for one in plan_of(config).strategies}
    assert said.pop("control") == said["adapt"] and len(set(said.values())) == len(said)
    assert not any("Uses the component" in text for text in said.values())
    found = planned(tmp_path, [{"use": "dtd-7+api", "vary": {"lm.add_entries": [True]}}])
    assert found["dtd-7+api@add_entries=true"].description == (
        f"Appends the whole lexicon to the corpus, 7 times. {said['api']} It has lm.add_entries: true."
    )
