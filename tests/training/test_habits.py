import torch
from torch.nn import functional

from pledgetool.training.habits import Habits


def test_a_document_that_calls_pledges_1_does_not_change_how_others_are_read():
    torch.manual_seed(0)
    is_pledge = torch.arange(600) % 2
    doc_ids = ["careful"] * 300 + ["hasty"] * 300
    overlooked = (torch.arange(600) >= 300) & (torch.rand(600) < 0.8)
    labels = torch.where(overlooked, 0, 5 * is_pledge)
    habits, reading = Habits(["careful", "hasty"], 7), torch.zeros(2, 7, requires_grad=True)
    optimiser = torch.optim.Adam([reading, *habits.parameters()], 0.1)
    for _ in range(300):
        optimiser.zero_grad()
        functional.cross_entropy(habits(reading[is_pledge], doc_ids), labels).backward()
        optimiser.step()

    chances = habits(reading[[1, 1, 1]], ["careful", "hasty", "unknown"]).softmax(-1)
    careful, hasty, unknown = chances[:, 5].tolist()
    assert careful > 0.95
    assert 0.1 < hasty < 0.3
    assert hasty < unknown < careful


def test_a_head_with_one_output_gets_only_an_offset():
    habits = Habits(["harbour", "hills"], 1)
    habits.offsets.data = torch.tensor([[1.0], [3.0]])
    assert habits(torch.zeros(3, 1), ["hills", "harbour", "other"]).tolist() == [[3], [1], [2]]
