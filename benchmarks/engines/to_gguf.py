"""Converts a SmolLM2 or SmolLM3 checkpoint to the GGUF file that llama.cpp loads."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from benchmarks.engines.original import weights_in

# By architecture. llama.cpp itself knows that every fourth layer of `smollm3` has no rotary.
_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "smaug-bpe"}
_LAYER_TENSORS = {
    "input_layernorm": "attn_norm",
    "self_attn.q_proj": "attn_q",
    "self_attn.k_proj": "attn_k",
    "self_attn.v_proj": "attn_v",
    "self_attn.o_proj": "attn_output",
    "post_attention_layernorm": "ffn_norm",
    "mlp.gate_proj": "ffn_gate",
    "mlp.up_proj": "ffn_up",
    "mlp.down_proj": "ffn_down",
}


def convert(files: Mapping[str, Path], target: Path, quantisation: str) -> None:
    config = json.loads(files["config.json"].read_bytes())
    weights = weights_in(files)
    writer = gguf.GGUFWriter(target, config["model_type"])
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, files)

    plan = [(ours, theirs, _storage(ours, quantisation)) for ours, theirs in _tensor_names(config)]
    for ours, theirs, storage in plan:
        shape = gguf.quant_shape_to_byte_shape(weights.shape(theirs), storage)
        writer.add_tensor_info(ours, shape, np.dtype(np.uint8), int(np.prod(shape)), storage)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()

    head_size = config["hidden_size"] // config["num_attention_heads"]
    for ours, theirs, storage in plan:
        tensor = weights[theirs]
        if ours.endswith(("attn_q.weight", "attn_k.weight")):
            # Hugging Face rotates the two halves of each head; llama.cpp rotates adjacent pairs.
            halves = tensor.reshape(-1, 2, head_size // 2, tensor.shape[1])
            tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
        writer.write_tensor_data(gguf.quantize(tensor, storage))
    writer.close()


def _tensor_names(config: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    # The embeddings are tied, so there is no output matrix.
    yield "token_embd.weight", "model.embed_tokens.weight"
    yield "output_norm.weight", "model.norm.weight"
    for layer in range(config["num_hidden_layers"]):
        for theirs, ours in _LAYER_TENSORS.items():
            yield f"blk.{layer}.{ours}.weight", f"model.layers.{layer}.{theirs}.weight"


def _storage(name: str, quantisation: str) -> Any:
    if name.endswith("norm.weight"):
        return gguf.GGMLQuantizationType.F32
    # The embeddings also choose each output token, where four bits cost the most.
    return gguf.GGMLQuantizationType["Q8_0" if name == "token_embd.weight" else quantisation]


def _describe_network(writer: Any, config: Mapping[str, Any]) -> None:
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: Any, config: Mapping[str, Any], files: Mapping[str, Path]) -> None:
    tokenizer = json.loads(files["tokenizer.json"].read_bytes())
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    vocabulary = tokenizer["model"]["vocab"] | added
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in tokens]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([one if isinstance(one, str) else " ".join(one) for one in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    # SmolLM3 keeps its template elsewhere. Without one, llama.cpp uses ChatML, as SmolLM3 does.
    if template := json.loads(files["tokenizer_config.json"].read_bytes()).get("chat_template"):
        writer.add_chat_template(template)
