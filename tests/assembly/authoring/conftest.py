import pytest

MINUTES = """令和７年第１回青葉市議会定例会会議録
令和７年３月21日
○議長（高瀬正雄君）　議案第１号を議題といたします。これより討論に入ります。
{speeches}
○議長（高瀬正雄君）　{vote}
"""
VOTE = "本案に賛成の諸君の起立を求めます。起立多数であります。よって、本案は可決されました。"


@pytest.fixture
def pack(tmp_path):
    """Saves a pack, and gives its path."""

    def save(text, name="local.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def minutes(tmp_path):
    """Saves a sitting with one bill, and gives its path."""

    def save(*speeches, vote=VOTE):
        path = tmp_path / "minutes.txt"
        path.write_text(MINUTES.format(speeches="\n".join(speeches), vote=vote), encoding="utf-8")
        return path

    return save
