"""A part of a view is worked out again only when what it is made from has changed."""

from oddtable.core.memo import Memo


def test_the_same_parts_are_not_worked_on_twice():
    memo, calls = Memo(), []

    def total(*numbers):
        calls.append(numbers)
        return sum(numbers)

    assert [memo(total, *numbers) for numbers in [(1, 2), (1, 2), (1, 3)]] == [3, 3, 4]
    assert calls == [(1, 2), (1, 3)]


def test_an_equal_result_stays_the_same_object():
    memo = Memo()

    assert memo(sorted, (2, 1)) is memo(sorted, (1, 2))


def test_each_owner_has_results_of_its_own():
    memo = Memo()
    first = memo.of("gm")(sorted, (2, 1))
    memo.of("player")(sorted, (3,))

    assert memo.of("gm")(sorted, (2, 1)) is first
