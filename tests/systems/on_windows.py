"""What only Windows' Python can show. test_wine.py runs this file."""

import asyncio
import subprocess
import sys

from moderator.web.server.loop import new_loop


def test_onnx_runtime_loads_without_microsofts_cpp_library_installed():
    command = [sys.executable, "-c", "import moderator, onnxruntime"]
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)


def test_phones_still_join_after_one_has_dropped_out_while_connecting(monkeypatch):
    accept = asyncio.IocpProactor.accept

    def dropped(proactor, listener):
        monkeypatch.setattr(asyncio.IocpProactor, "accept", accept)
        failure = asyncio.get_running_loop().create_future()
        failure.set_exception(OSError(22, "The network name is no longer available", None, 64))
        return failure

    async def can_join():
        monkeypatch.setattr(asyncio.IocpProactor, "accept", dropped)
        server = await asyncio.start_server(lambda _, phone: phone.close(), "127.0.0.1", 0)
        address = server.sockets[0].getsockname()
        await asyncio.sleep(0.1)
        try:
            reader, writer = await asyncio.open_connection(*address)
        except OSError:
            return False
        await asyncio.wait_for(reader.read(), 30)
        writer.close()
        server.close()
        return True

    assert not asyncio.run(can_join()), "Python has mended this, so web/loop.py can go"
    assert asyncio.run(can_join(), loop_factory=new_loop)
