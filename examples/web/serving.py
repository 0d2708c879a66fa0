"""What the client's worker runs: the service, with a JSON text for each message."""

import json

from polyblok.service import Service

service = Service()


def handle(text: str, stop: object) -> str:
    return json.dumps(service.handle(json.loads(text), stop))
