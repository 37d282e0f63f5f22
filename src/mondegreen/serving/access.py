"""Bearer-token authentication, and protection against cross-origin requests and DNS rebinding."""

import hmac
import ipaddress
import re
from dataclasses import dataclass, field

from fastapi import HTTPException, Request

TOKEN_VARIABLE = "MONDEGREEN_TOKEN"


@dataclass(frozen=True)
class AccessPolicy:
    token: str | None = field(default=None, repr=False)
    loopback_only: bool = True

    def check_request(self, request: Request, *other_tokens: object) -> None:
        """Raise 401 or 403 unless `request` is allowed. `other_tokens` come from its body or query."""
        if self.token is None:
            self._reject_cross_origin(request)
            return
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        tokens = [bearer.strip() if scheme.lower() == "bearer" else None, *other_tokens]
        if not any(
            isinstance(token, str) and token.isascii() and hmac.compare_digest(token, self.token) for token in tokens
        ):
            message = 'the token is missing or wrong; send "Authorization: Bearer TOKEN"'
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    def _reject_cross_origin(self, request: Request) -> None:
        """Any web page can make its visitor's browser call a server on the visitor's own machine."""
        host, origin = request.headers.get("host", "localhost").lower(), request.headers.get("origin")
        if origin is not None and origin.partition("://")[2].lower() != host:
            raise HTTPException(403, "cross-origin requests are not allowed")
        # A site that resolves its host name to 127.0.0.1 (DNS rebinding) passes the check above.
        if self.loopback_only and not is_loopback(re.sub(r":\d+$", "", host).strip("[]")):
            raise HTTPException(403, f"call this server as localhost, or set {TOKEN_VARIABLE} to allow other names")


def is_loopback(host: str) -> bool:
    if host in ("localhost", "127.0.0.1"):
        return True
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
