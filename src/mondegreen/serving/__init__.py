"""The server: HTTP, Rasa's HTTP API and Wyoming, over one model that is reloaded when its files change."""
