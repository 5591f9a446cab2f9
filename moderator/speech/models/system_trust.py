"""Downloads that trust what the system does, such as a school network's own certificate."""

import ssl
from typing import Any

import truststore
from requests import Session
from requests.adapters import HTTPAdapter


class _SystemTrust(HTTPAdapter):
    # Not truststore's own `inject_into_ssl`, which would break the phones' HTTPS server.
    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def new_session() -> Session:
    session = Session()
    session.mount("https://", _SystemTrust())
    return session
