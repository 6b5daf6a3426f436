"""The child process that holds llama.cpp."""

from typing import Any

from quizwright.llm.child import serve_parent

_running: list[Any] = []


def listen(options: dict[str, Any]) -> str:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = options["path"]
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [options["key"]]
    params.ui = False
    params.verbosity = 1
    params.n_parallel = options["slots"]
    params.n_ctx = options["slots"] * options["context"]
    params.n_threads_http = options["slots"] + 2
    # It keeps the tasks' instructions here, and by default would take 8 GB for that.
    params.cache_ram_mib = 512
    params.enable_reasoning = 0
    # Mapped, the weights would be held twice: as they are stored, and repacked for this CPU.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    if not any(device["type"].name.endswith("GPU") for device in xllamacpp.get_device_info()):
        # On a CPU, with prompts this short, plain attention is about a fifth faster.
        params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    if options["threads"]:
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = options["threads"]
    _running.append(xllamacpp.Server(params))
    return str(_running[0].listening_address)


if __name__ == "__main__":
    serve_parent(listen)
