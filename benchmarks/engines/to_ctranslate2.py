"""Saves the model for CTranslate2, whose int8 is the product's own: one scale for each row."""

from pathlib import Path
from typing import Any

from ctranslate2 import specs

from quizwright.llm.local.checkpoint import EMBEDDINGS, Checkpoint


def convert(checkpoint: Checkpoint, target: Path) -> None:
    shape = checkpoint.shape
    spec = specs.TransformerDecoderModelSpec.from_config(
        shape.layers,
        shape.heads,
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,  # The whole head.
        rotary_interleave=False,
        rotary_base=shape.theta,
        num_heads_kv=shape.shared_heads,
    )

    def fill(part: Any, name: str) -> None:
        part.weight, scales = checkpoint.matrix(name)
        part.weight_scale = 1 / scales[:, 0]

    decoder = spec.decoder
    decoder.scale_embeddings = False
    fill(decoder.embeddings, EMBEDDINGS)
    fill(decoder.projection, EMBEDDINGS)
    decoder.layer_norm.gamma = checkpoint.floats("norm")
    for number, layer in enumerate(decoder.layer):
        attention, ffn = layer.self_attention, layer.ffn
        attention.layer_norm.gamma = checkpoint.floats(f"{number}.norm1")
        ffn.layer_norm.gamma = checkpoint.floats(f"{number}.norm2")
        parts = (*attention.linear, ffn.linear_0, ffn.linear_0_noact, ffn.linear_1)
        for part, name in zip(parts, ("qkv", "out", "gate", "up", "down"), strict=True):
            fill(part, f"{number}.{name}")
        if not shape.rotary[number]:
            del attention.rotary_dim, attention.rotary_interleave, attention.rotary_base

    # It takes tokens by name, so each is named by its number.
    spec.register_vocabulary([str(token) for token in range(spec.get_vocabulary_size())])
    spec.config.unk_token = spec.config.bos_token = spec.config.eos_token = "0"
    spec.config.layer_norm_epsilon = shape.epsilon
    spec.validate()
    # `optimize` would find this tie too, but by comparing every pair of matrices.
    decoder.projection.weight = "decoder/embeddings/weight"
    target.mkdir()
    spec.save(str(target))
