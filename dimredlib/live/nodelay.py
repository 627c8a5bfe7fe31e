"""A Jupyter Server setting that makes dragging smooth.

The server leaves Nagle's algorithm on for its kernel websocket, which holds back each small
message of a drag for about 40 ms. To turn it off in your own Jupyter:

    jupyter lab --ServerApp.kernel_websocket_connection_class=dimredlib.live.nodelay.Connection
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Connection(ZMQChannelsWebsocketConnection):
    """The usual connection to a kernel, except that it sends every message at once."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
