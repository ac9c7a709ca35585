from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from pledgetool.manifesto.scores import chunks as module
from pledgetool.plugin import Sentence


def sentence(number, follows=True):
    return Sentence(str(number), {}, "doc", "", follows=follows, open_ended=True)


@given(st.lists(st.sampled_from(["follows", "stranger", "pause"]), max_size=40), st.integers(0, 4))
def test_each_sentence_is_owned_once_and_sees_its_neighbours(events, context):
    stream = [None if e == "pause" else sentence(n, e == "follows") for n, e in enumerate(events)]
    sentences = [one for one in stream if one]

    def neighbourhood(among, index):
        first = last = index
        while first > max(index - context, 0) and among[first].follows:
            first -= 1
        while last < min(index + context, len(among) - 1) and among[last + 1].follows:
            last += 1
        return among[index], among[first : last + 1]

    with mock.patch.object(module, "CHUNK_SENTENCES", 3):
        seen = [
            neighbourhood(chunk.sentences, index)
            for chunk in module.chunks(stream, context)
            for index in range(chunk.own.start, chunk.own.stop)
        ]
    assert seen == [neighbourhood(sentences, index) for index in range(len(sentences))]


def test_a_pause_holds_back_only_sentences_that_await_neighbours():
    first = next(module.chunks([*map(sentence, range(5)), None, sentence(5)], context=2))
    assert [one.text for one in first.sentences[first.own]] == ["0", "1", "2"]
