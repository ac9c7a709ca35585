import csv
import random

import pytest

pytest.importorskip("torch")

from pledgetool.training.cache import StepCache
from pledgetool.training.examples import Example

TOPICS = ["schools", "roads", "farms", "ports", "clinics", "parks", "trains", "homes"]
PLACES = ["north", "south", "east", "west", "city", "country"]
OPENINGS = {
    1: "the other party has let down",
    3: "we will work for better",
    7: "we will spend 5 million on",
}


def invented_examples(documents=5, sentences=40, seed=0):
    """Sentences whose opening words give their level."""
    chance = random.Random(seed)
    examples = []
    for document in range(documents):
        for pos in range(sentences):
            level = chance.choice([1, 1, 3, 7])
            topics = " and ".join(chance.sample(TOPICS, chance.randint(1, 3)))
            text = f"{OPENINGS[level]} {topics} in the {chance.choice(PLACES)}"
            examples.append(Example(text, f"party{document}", pos, level))
    return examples


@pytest.fixture(scope="session")
def invented():
    return invented_examples()


@pytest.fixture(scope="session")
def unlabelled():
    return [Example(f"{one.text} too", "other", one.pos) for one in invented_examples(1, 64, 1)]


@pytest.fixture(scope="session")
def small_bert(tmp_path_factory):
    """The folder of a one-layer BERT with random weights."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = " ".join([*OPENINGS.values(), *TOPICS, *PLACES, "and in too"]).split()
    tokens = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    folder = tmp_path_factory.mktemp("bert")
    BertTokenizer({token: row for row, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return str(folder)


@pytest.fixture(autouse=True)
def short_epochs(monkeypatch):
    import torch

    from pledgetool.training.paper import trainer

    monkeypatch.setattr(trainer, "FEWEST_BATCHES", 2)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture
def steps():
    """The names of the steps that the cache has begun."""
    return []


@pytest.fixture
def cache(tmp_path, steps):
    return StepCache(tmp_path / "work", steps.append)


@pytest.fixture
def labels_file(tmp_path, invented):
    path = tmp_path / "labels.csv"
    with path.open("w", newline="") as file:
        rows = [(one.doc_id, one.pos, one.text, one.level) for one in invented]
        csv.writer(file).writerows([("doc_id", "pos", "text", "level"), *rows])
    return path


@pytest.fixture
def pool_file(tmp_path, unlabelled):
    path = tmp_path / "pool.txt"
    path.write_text("\n\n".join(f"{one.text.capitalize()}." for one in unlabelled))
    return path
