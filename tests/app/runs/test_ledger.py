import json

from hypothesis import given, strategies as st

from etude.app.runs.ledger import Ledger
from etude.learning.history import History, Purpose, Sighting, Trial, Verdict, Visit

ACTIONS = ("on", "off")
ids, numbers = st.integers(1, 3), st.floats(-10, 10)
verdicts = st.none() | st.builds(
    Verdict, st.booleans(), leans=st.tuples(numbers, numbers), lamp_look=st.tuples(numbers)
)
points = st.tuples(numbers, numbers, numbers)
rows = [
    st.builds(Visit, ids, st.none(), st.just(0.0), st.sampled_from([1.0, 2.0])),
    st.builds(Sighting, ids, ids, st.sampled_from([None, *ACTIONS]), st.none()),
    st.builds(Trial, ids, ids, ids, st.sampled_from(ACTIONS), st.sampled_from(Purpose), points, numbers, verdicts),
]
histories = st.builds(History, st.just(ACTIONS), *(st.lists(row, max_size=3).map(tuple) for row in rows))


@given(st.lists(histories, max_size=4))
def test_the_reader_has_the_writers_history_however_rows_come_change_and_go(series):
    writer, reader = Ledger("hall", ACTIONS), Ledger("hall", ACTIONS)
    for history in series:
        for record in writer.catch_up(history):
            reader.apply(json.loads(json.dumps(record)))
        assert reader.history == history
        assert not list(writer.catch_up(history))
