import pytest

import pledgetool

PLEDGES = {
    "wage": "We will raise the minimum wage to $28 an hour.",
    "ferry": "We will abolish the ferry tax.",
    "trees": "We will plant half a million trees.",
}
VOTES = """date,bill,title,party,stance
2029-03-01,B-1,Minimum Wage Bill,Harbour,against
2031-03-01,1-2,Minimum Wage (Increase) Bill,Harbour,for
2031-03-01,1-2,Minimum Wage (Increase) Bill,Uplands,against
2031-06-01,B-7,Ferry Tax (Abolition) Bill,Harbour,against
2031-06-01,B-7,Ferry Tax (Abolition) Bill,Uplands,for
2031-07-01,B-8,Dog Licences Bill,Harbour,for
2031-08-01,B-9,Appropriation Bill,Harbour,for
2031-09-01,B-10,Woodland Bill,Harbour,for
"""


@pytest.fixture
def promised():
    about = {"party": "The Harbour Party", "date": "2030-05-02"}
    return [{"pledge_id": name, "text": text, **about} for name, text in PLEDGES.items()]


@pytest.fixture
def votes(tmp_path):
    path = tmp_path / "votes.csv"
    path.write_text(VOTES)
    return path


@pytest.fixture
def link(promised, votes):
    def rows(pledges=promised, **options):
        options = {"votes": votes, "workers": pledgetool.Workers(jobs=1), **options}
        return list(pledgetool.link(pledges, **options))

    return rows
