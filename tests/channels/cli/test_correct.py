from datetime import timedelta

import pytest

from mia import clock
from tests.support.homes import values


@pytest.mark.parametrize("remote", [False, True])
def test_a_plan_is_corrected_postponed_and_called_off(run, home, start_server, remote):
    home, variables = start_server() if remote else (home, {})
    mia, next_year = home.mia("team"), clock.now() + timedelta(days=400)
    mia.add_fact("me", "location", "NYC")
    boston = mia.add_fact("me", "location", "Boston", valid_from=clock.now() + timedelta(days=9))

    def correct(*arguments):
        return run("correct", *arguments, "--space", "team", "--json", **variables)

    chicago = correct(boston.id, "Chicago", "--from", "January")
    assert (values(mia.facts()), values(mia.facts(as_of=next_year))) == (["NYC"], ["Chicago"])
    assert correct(chicago["id"], "--end")["periods"] == []
    assert values(mia.facts(as_of=next_year)) == ["NYC"]
