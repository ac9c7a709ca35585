from core.files.conftest import host, notices, save, sentences, texts  # noqa: F401
