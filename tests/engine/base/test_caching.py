from engine.base.caching import Memo


def test_a_full_memo_drops_its_older_half():
    memo = Memo(4)
    assert [memo.keep(number, -number) for number in range(5)] == [0, -1, -2, -3, -4]
    assert memo == {2: -2, 3: -3, 4: -4}


def test_a_memo_never_passes_its_size():
    memo = Memo(7)
    for number in range(100):
        memo.keep(number, None)
        assert number in memo and len(memo) <= 7
