"""Fetch a pretrained sentence encoder once, and convert it for CTranslate2, which needs no PyTorch."""

import json
import os
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from genus.errors import GenusError
from genus.loader.downloads import cached
from genus.progress import stage

ENCODERS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
FILES = "config.json", "tokenizer.json", "model.safetensors"


def encoder_for(lang: str) -> str:
    return "english" if lang == "en" else "multilingual"


def encoder_folder(encoder: str) -> Path:
    """The converted model and its tokenizer."""
    return cached(f"encoder-{encoder}-int8", partial(_install, ENCODERS[encoder]))


def _install(repository: str, folder: Path) -> None:
    name, own = repository.partition("/")[2], os.environ.get("GENUS_MODELS")
    source = Path(own, name) if own else _download(repository, folder / "download")
    if missing := [file for file in FILES if not (source / file).is_file()]:
        raise GenusError(
            f"{source} lacks {', '.join(missing)}. Copy {', '.join(FILES)} there "
            f"from https://huggingface.co/{repository}, or unset GENUS_MODELS."
        )
    with stage(f"Preparing the encoder {name}"):
        _convert(source, folder)
        shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    shutil.rmtree(folder / "download", ignore_errors=True)


def _download(repository: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download

    with stage(f"Fetching the encoder {repository}"):
        try:
            for file in FILES:
                hf_hub_download(repository, file, local_dir=folder)  # it shows its own progress
        except Exception as error:  # those of the hub and of its HTTP client share no base class
            raise GenusError(
                f"Cannot fetch {repository} from huggingface.co: {error}. Check the network, or put its "
                f"{', '.join(FILES)} in FOLDER/{repository.partition('/')[2]} and set GENUS_MODELS to FOLDER."
            ) from error
    return folder


def _convert(source: Path, folder: Path) -> None:
    """Fill CTranslate2's description of a BERT encoder, with the weights as 8-bit integers."""
    import numpy as np
    from ctranslate2 import specs
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        config = json.loads((source / "config.json").read_bytes())
        weights = load_file(source / "model.safetensors")
    except (ValueError, SafetensorError) as error:
        raise GenusError(f"The model in {source} is damaged: {error}. Fetch its files again.") from error

    def fill_linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def fill_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first segment, so that segment's vector can go with the positions.
    first_segment = weights["embeddings.token_type_embeddings.weight"][0]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"] + first_segment
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        fill_linear(attention.linear[0], *(f"{name}.attention.self.{x}" for x in ("query", "key", "value")))
        fill_linear(attention.linear[1], f"{name}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{name}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{name}.output")
    model = specs.TransformerEncoderModelSpec(encoder)
    model.register_vocabulary([str(number) for number in range(config["vocab_size"])])  # it is given ids
    model.config.unk_token, model.config.layer_norm_epsilon = "0", config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))
