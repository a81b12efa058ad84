import io
import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import sentencepiece
import torch
import transformers

from styleseam.errors import UsageError
from styleseam.models.neural.adapters import AdapterDesign, import_bitsandbytes
from styleseam.models.neural.edgeconv import EdgeConvDesign, EdgeConvLayer, EdgeConvNetwork
from styleseam.models.neural.network import NetworkScorer
from styleseam.models.neural.pair import PairDesign, PairNetwork, clean
from styleseam.models.neural.unit_encoder import UnitEncoder
from tests.neural import support

Linear4bit = import_bitsandbytes().nn.Linear4bit

UNITS = support.document(1000, 12)[0]
SHARED = {"max_length": 64, "layers": None, "precision": "float32"}
ADAPTERS = {
    "lora": AdapterDesign(
        method="lora", targets=["q_proj", "v_proj"], double_quantisation=False, rank=8, alpha=32
    ),
    "ia3": AdapterDesign(
        method="ia3",
        targets=["q_proj", "v_proj", "down_proj"],
        feedforward=["down_proj"],
        double_quantisation=True,
    ),
}


def pair_network(backbone, **changes):
    torch.manual_seed(0)
    design = PairDesign(backbone=str(backbone), **SHARED, truncation="boundary", state="last", classes=1)
    return PairNetwork(replace(design, **changes))


def scores(network, units=UNITS):
    return NetworkScorer(network).score(units)


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_decoder_with_no_padding_token_scores_the_same_alone_as_in_a_batch(tmp_path, side):
    network = pair_network(support.save_backbone(tmp_path, "llama", side), adapter=ADAPTERS["lora"])
    alone = [scores(network, UNITS[left : left + 2])[0] for left in range(len(UNITS) - 1)]
    assert np.ptp(alone) > 0.05
    np.testing.assert_allclose(scores(network), alone, atol=1e-5)


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("method", ADAPTERS)
def test_an_adapter_comes_back_with_its_head_whether_merged_or_not(llama, tmp_path, method, merge):
    network = pair_network(llama, adapter=replace(ADAPTERS[method], merge=merge))
    quantised = [module.weight for module in network.modules() if isinstance(module, Linear4bit)]
    assert {(weight.quant_type, weight.blocksize) for weight in quantised} == {("nf4", 64)}
    assert {weight.quant_state.nested for weight in quantised} == {method == "ia3"}
    untrained = scores(network)
    for name, weight in network.backbone.named_parameters():
        assert weight.requires_grad == (method in name)
        if weight.requires_grad:
            weight.data += 0.1 * torch.randn_like(weight)
    trained = scores(network)
    assert np.abs(trained - untrained).max() > 0.02

    loaded = PairNetwork.load(tmp_path, json.loads(json.dumps(network.save(tmp_path))))
    assert any(isinstance(module, Linear4bit) for module in loaded.modules()) != merge
    np.testing.assert_allclose(scores(loaded), trained, atol=1e-4)


def test_a_deberta_tokenizer_loads_from_sentencepiece_alone(tmp_path):
    pieces, markers = io.BytesIO(), {}
    for place, (role, piece) in enumerate({"pad": "PAD", "bos": "CLS", "eos": "SEP", "unk": "UNK"}.items()):
        markers |= {f"{role}_id": place, f"{role}_piece": f"[{piece}]"}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(UNITS), model_writer=pieces, vocab_size=40, hard_vocab_limit=False, **markers
    )
    (tmp_path / "spm.model").write_bytes(pieces.getvalue())
    config = transformers.DebertaV2Config(vocab_size=50, **support.SIZES)
    transformers.DebertaV2Model(config).save_pretrained(tmp_path)
    network = pair_network(tmp_path, state="first", classes=2)
    ((pair,),) = network.prepare([UNITS[:2]])
    assert len(set(pair.inputs[0]) - {0, 1, 2, 3}) > 3
    assert len(set(scores(network))) > 1


def test_loading_runs_no_pickle_and_no_remote_code(bert, tmp_path):
    settings = pair_network(bert).save(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    remote = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (tmp_path / "config.json").write_text(json.dumps(config | remote))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(UsageError, match="custom code"):
        PairNetwork.load(tmp_path, settings)
    assert not (tmp_path / "ran").exists()

    (tmp_path / "config.json").write_text(json.dumps(config))
    torch.save(transformers.AutoModel.from_pretrained(bert).state_dict(), tmp_path / "pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(UsageError, match="safetensors"):
        PairNetwork.load(tmp_path, settings)


def test_cleaning_drops_stray_characters_and_looks_past_empty_lines(bert):
    assert clean("\ufeff my\u200b\tdog\x00 \ufffd😀 café, 5$! ") == "my dog café, 5$!"
    network = pair_network(bert, clean=True)
    (direct,) = scores(network, UNITS[:2])
    assert scores(network, [UNITS[0], " \u200b", UNITS[1]]).tolist() == [0, direct]


def test_edgeconv_keeps_the_documents_of_a_batch_apart(bert):
    network = EdgeConvNetwork(
        EdgeConvDesign(backbone=str(bert), **SHARED, depth=3, width=16, dropout=0)
    ).eval()
    pieces = [piece for (piece,) in network.prepare([UNITS[:2], UNITS[2:7], UNITS[7:]])]
    torch.testing.assert_close(network(pieces), torch.cat([network([piece]) for piece in pieces]))


def test_edgeconv_has_about_the_papers_number_of_parameters_over_star():
    assert 2.4e6 < 3 * sum(weight.numel() for weight in EdgeConvLayer(1024, 256).parameters()) < 2.6e6


def test_the_cache_tells_backbones_of_one_name_apart(bert, llama, tmp_path, monkeypatch):
    vectors = {}
    for cache in ("", str(tmp_path / "cache"), str(tmp_path / "cache")):
        monkeypatch.setenv("STYLESEAM_CACHE", cache)
        for backbone in (bert, llama):
            folder = shutil.copytree(backbone, tmp_path / "backbone", dirs_exist_ok=True)
            found = UnitEncoder(str(folder), **SHARED).encode(UNITS)
            np.testing.assert_array_equal(found, vectors.setdefault(backbone, found))
    assert not np.allclose(vectors[bert], vectors[llama])
