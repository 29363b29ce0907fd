"""A seeded part of tests/benchmarks/aimed.py."""

from collections import Counter

from tests.support import aim


def test_a_cover_where_it_does_most_harm_gives_no_wrong_answer_and_no_false_blame():
    results = Counter(aim.judge(*aim.aimed(number)[1:]) for number in range(2 * len(aim.HARMS)))
    assert results["WRONG"] == results["BLAMED"] == 0
    assert results["pointed"] + results["solved"] >= 0.8 * results.total()  # to refuse them all is no pass
