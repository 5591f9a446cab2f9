"""OpenAI's Whisper checkpoints, as the hub has them, to CTranslate2's files, in 8 bits."""

import json
import shutil
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from moderator.speech.recognisers.whisper.weights import in_8_bits, write_weights

WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
# Each part of a layer, and the checkpoint's parts that lie side by side in it.
_LAYER = {
    "self_attention/layer_norm": ["self_attn_layer_norm"],
    "self_attention/linear_0": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "self_attention/linear_1": ["self_attn.out_proj"],
    "ffn/layer_norm": ["final_layer_norm"],
    "ffn/linear_0": ["fc1"],
    "ffn/linear_1": ["fc2"],
}
_DECODER_LAYER = _LAYER | {
    "attention/layer_norm": ["encoder_attn_layer_norm"],
    "attention/linear_0": ["encoder_attn.q_proj"],
    "attention/linear_1": ["encoder_attn.k_proj", "encoder_attn.v_proj"],
    "attention/linear_2": ["encoder_attn.out_proj"],
}


def convert_whisper(source: Path, destination: Path) -> None:
    from safetensors import safe_open

    shape, generation, tokenizer = (
        json.loads((source / name).read_bytes()) for name in WHISPER_FILES[:3]
    )
    destination.mkdir(parents=True, exist_ok=True)
    with safe_open(source / "model.safetensors", framework="numpy") as checkpoint:
        write_weights(destination / "model.bin", dict(_tensors(checkpoint, shape)))
    config = {
        "suppress_ids": generation["suppress_tokens"],
        "suppress_ids_begin": generation["begin_suppress_tokens"],
        "alignment_heads": generation["alignment_heads"],
        "lang_ids": sorted(generation.get("lang_to_id", {}).values()),
    }
    ids = tokenizer["model"]["vocab"] | {x["content"]: x["id"] for x in tokenizer["added_tokens"]}
    # Older tokenizers leave the timestamps out.
    stamps = [f"<|{step * 0.02:.2f}|>" for step in range(shape["vocab_size"] - len(ids))]
    (destination / "vocabulary.json").write_text(json.dumps(sorted(ids, key=ids.get) + stamps))
    (destination / "config.json").write_text(json.dumps(config))
    shutil.copyfile(source / "tokenizer.json", destination / "tokenizer.json")


def _tensors(checkpoint: Any, shape: dict[str, int]) -> Iterator[tuple[str, Any]]:
    def get(name: str) -> Any:
        return checkpoint.get_tensor(f"model.{name}").astype(np.float32)

    parts = {f"encoder/conv{n}": [f"encoder.conv{n}"] for n in (1, 2)}
    parts["decoder/embeddings"] = ["decoder.embed_tokens"]
    for half, layer in (("encoder", _LAYER), ("decoder", _DECODER_LAYER)):
        yield f"{half}/num_heads", np.int16(shape[f"{half}_attention_heads"])
        yield f"{half}/position_encodings/encodings", get(f"{half}.embed_positions.weight")
        parts[f"{half}/layer_norm"] = [f"{half}.layer_norm"]
        for n, (ours, theirs) in product(range(shape[f"{half}_layers"]), layer.items()):
            parts[f"{half}/layer_{n}/{ours}"] = [f"{half}.layers.{n}.{each}" for each in theirs]
    for name, sources in parts.items():
        weight = np.concatenate([get(f"{each}.weight") for each in sources])
        if name.endswith("layer_norm"):
            yield from {f"{name}/gamma": weight, f"{name}/beta": get(f"{sources[0]}.bias")}.items()
            continue
        yield from zip((f"{name}/weight", f"{name}/weight_scale"), in_8_bits(weight), strict=True)
        if name != "decoder/embeddings":
            # Whisper's keys have no bias.
            zeros = np.zeros(len(weight) // len(sources), np.float32)
            biases = [zeros if each.endswith("k_proj") else get(f"{each}.bias") for each in sources]
            yield f"{name}/bias", np.concatenate(biases)
    # For CTranslate2 itself, which calls GELU its activation 3.
    yield from {"decoder/activation": np.int8(3), "decoder/scale_embeddings": np.int8(0)}.items()
