"""Written replies to the real prompts, replayed through a stand-in server."""
