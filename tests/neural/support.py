"""A small benchmark that a tiny network can learn, tiny backbones, and work for other processes."""

import json
import os
import random
import signal
from itertools import count, pairwise

import numpy as np
import onnx
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from torch.optim.optimizer import register_optimizer_step_post_hook

from styleseam.cli.app import run
from styleseam.models.folder import load_model

VOCABULARIES = (
    ["however", "the", "committee", "was", "therefore", "unable", "to", "approve", "their", "proposal"],
    ["lol", "i", "really", "love", "my", "dog", "and", "you", "know", "it"],
)
WORDS = [word for vocabulary in VOCABULARIES for word in vocabulary]
SIZES = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def document(seed, units=6):
    """The units of two authors who share no word, and the changes."""
    generator = random.Random(seed)
    authors = [generator.randrange(2) for _ in range(units)]
    texts = [" ".join(generator.choices(VOCABULARIES[one], k=generator.randint(4, 9))) for one in authors]
    return [f"{text}." for text in texts], [int(left != right) for left, right in pairwise(authors)]


def write_problems(folder, seeds):
    folder.mkdir(parents=True)
    for number, seed in enumerate(seeds, 1):
        units, changes = document(seed)
        (folder / f"problem-{number}.txt").write_text("\n".join(units))
        (folder / f"truth-problem-{number}.json").write_text(json.dumps({"changes": changes}))


def save_backbone(folder, architecture, padding_side="right"):
    """A BERT, or a Llama that like the real one has no padding token."""
    vocabulary = {word: place for place, word in enumerate(["<pad>", "<unk>", "<s>", "</s>", ".", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 3), ("<s>", 2))
    torch.manual_seed(0)
    if architecture == "bert":
        markers = {"cls_token": "<s>", "sep_token": "</s>", "pad_token": "<pad>"}
        network = transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **SIZES))
    else:
        markers = {"bos_token": "<s>", "eos_token": "</s>"}
        config = transformers.LlamaConfig(vocab_size=len(vocabulary), initializer_range=0.1, **SIZES)
        network = transformers.LlamaForCausalLM(config)
    network.save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token="<unk>", padding_side=padding_side, **markers
    ).save_pretrained(folder)
    return folder


def largest_int8_weights(path):
    """The largest magnitude in each quantised matrix of an ONNX file."""
    graph = onnx.load(path).graph
    tensors = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    weights = [tensors[node.input[1]] for node in graph.node if node.op_type == "MatMulInteger"]
    return [np.abs(weight.astype(int)).max() for weight in weights]


def train_arguments(recipe, data, output, backbone, **settings):
    pairs = [part for key, value in settings.items() for part in ("--set", f"{key}={value}")]
    return [
        str(part) for part in ("train", recipe, "--data", data, "-o", output, "--backbone", backbone, *pairs)
    ]


def use_model(model, problems, output):
    """Run `pan` and `detect`, and keep the scores of one document."""
    units = document(1000, 12)[0]
    output.mkdir()
    (output / "scores.json").write_text(json.dumps(load_model(model).scorer("easy").score(units).tolist()))
    (output / "essay.txt").write_text("\n".join(units))
    assert run(["pan", "-i", str(problems), "-o", str(output / "solutions"), "--model", str(model)]) == 0
    options = ["--unit", "line", "--language", "en", "--format", "json", "-o", str(output / "essay.json")]
    assert run(["detect", str(output / "essay.txt"), "--model", str(model), *options]) == 0


def train_until_killed(arguments, last_step):
    steps = count(1)

    def kill(*_):
        if next(steps) == last_step:
            os.kill(os.getpid(), signal.SIGKILL)

    register_optimizer_step_post_hook(kill)
    run(arguments)


def train_as_one_of_two(arguments, rank, meeting):
    """The processes meet through a file and talk over loopback, so nothing else can reach them."""
    ranks = {"RANK": rank, "LOCAL_RANK": rank, "WORLD_SIZE": 2, "LOCAL_WORLD_SIZE": 2, "OMP_NUM_THREADS": 1}
    os.environ.update({key: str(value) for key, value in ranks.items()})
    os.environ.update(MASTER_ADDR="127.0.0.1", GLOO_SOCKET_IFNAME="lo")
    torch.distributed.init_process_group("gloo", init_method=meeting.as_uri(), rank=rank, world_size=2)
    assert run(arguments) == 0
