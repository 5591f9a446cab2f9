"""OpenAI's Whisper checkpoints, as the hub has them, to CTranslate2's int8. Needs no torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def convert_whisper(source: Path, destination: Path) -> None:
    """Writes model.bin, config.json, vocabulary.json and tokenizer.json."""
    from safetensors import safe_open

    with safe_open(source / "model.safetensors", framework="numpy") as tensors:
        spec = _specify(source, _Checkpoint(tensors))
    spec.validate()
    spec.optimize(quantization="int8")
    destination.mkdir(parents=True, exist_ok=True)
    spec.save(str(destination))
    shutil.copyfile(source / "tokenizer.json", destination / "tokenizer.json")


def _specify(source: Path, weights: "_Checkpoint") -> Any:
    from ctranslate2.specs import WhisperSpec

    shape, generation, tokenizer = (
        json.loads((source / name).read_bytes()) for name in WHISPER_FILES[:3]
    )
    sizes = ("layers", "attention_heads")
    spec = WhisperSpec(*(shape[f"{half}_{n}"] for half in ("encoder", "decoder") for n in sizes))
    weights.fill(spec.encoder.conv1, "encoder.conv1")
    weights.fill(spec.encoder.conv2, "encoder.conv2")
    for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights.get(f"{name}.embed_positions.weight")
        weights.fill_norm(half.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(half.layer):
            weights.fill_layer(layer, f"{name}.layers.{index}", attends_to_sound=name == "decoder")
    # The output layer shares the embeddings.
    spec.decoder.embeddings.weight = weights.get("decoder.embed_tokens.weight")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight

    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.register_vocabulary(_vocabulary(tokenizer, shape["vocab_size"]))
    return spec


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    ids |= {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    # Older tokenizers leave the timestamps out.
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


class _Checkpoint:
    def __init__(self, tensors: Any) -> None:
        self._tensors = tensors

    def get(self, name: str) -> Any:
        return self._tensors.get_tensor(f"model.{name}").astype("float32", copy=False)

    def fill(self, spec: Any, *names: str) -> None:
        """One linear layer from one or more that are applied to the same input."""
        weights = [self.get(f"{name}.weight") for name in names]
        spec.weight = np.concatenate(weights)
        # Whisper's keys have no bias.
        zeros = np.zeros(len(weights[0]), "float32")
        biases = [zeros if name.endswith("k_proj") else self.get(f"{name}.bias") for name in names]
        spec.bias = np.concatenate(biases)

    def fill_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.get(f"{name}.weight"), self.get(f"{name}.bias")

    def fill_layer(self, layer: Any, name: str, attends_to_sound: bool) -> None:
        own = f"{name}.self_attn"
        self.fill(layer.self_attention.linear[0], *(f"{own}.{part}_proj" for part in "qkv"))
        self.fill(layer.self_attention.linear[1], f"{own}.out_proj")
        self.fill_norm(layer.self_attention.layer_norm, f"{own}_layer_norm")
        if attends_to_sound:
            cross = f"{name}.encoder_attn"
            self.fill(layer.attention.linear[0], f"{cross}.q_proj")
            self.fill(layer.attention.linear[1], f"{cross}.k_proj", f"{cross}.v_proj")
            self.fill(layer.attention.linear[2], f"{cross}.out_proj")
            self.fill_norm(layer.attention.layer_norm, f"{cross}_layer_norm")
        self.fill(layer.ffn.linear_0, f"{name}.fc1")
        self.fill(layer.ffn.linear_1, f"{name}.fc2")
        self.fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
