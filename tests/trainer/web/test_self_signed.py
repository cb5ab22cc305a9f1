"""HTTPS as `--lan` gives it with no other option, in a network namespace of the test's own."""

import asyncio
import contextlib
import random
import ssl
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import aiohttp
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from profiles.settings import Settings
from tests.rigs.network import STATION_ADDRESS, add_address, bearer, device, private_network, trusting
from trainer.bus.address import BrokerAddress
from trainer.errors import UserError
from trainer.web import listener
from trainer.web.auth import self_signed
from trainer.web.auth.certificate import choose_certificate
from trainer.web.auth.self_signed import FILE_NAME, SelfSigned
from trainer.web.gateway import web_gateway

OTHER_ADDRESS = "10.9.8.7"

pytestmark = pytest.mark.timeout(60)


def kept(folder):
    return x509.load_pem_x509_certificate((folder / FILE_NAME).read_bytes())


def names(folder):
    found = kept(folder).extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return {str(name.value) for name in found}


def start(folder, *addresses):
    with private_network(*addresses):
        choose_certificate(Settings(lan=True, data_dir=folder))
    return kept(folder)


@contextlib.asynccontextmanager
async def gateway(folder, **options):
    """Gives the port."""
    with private_network(STATION_ADDRESS):
        certificate, broker = SelfSigned(folder, **options), BrokerAddress("127.0.0.1", 1883)
        async with web_gateway(broker, "one", 0, "token", certificate=certificate) as own:
            assert own.startswith("http://127.0.0.1:")
            yield urlsplit(own).port


async def shown(address, port):
    accepting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    accepting.check_hostname, accepting.verify_mode = False, ssl.CERT_NONE
    _, writer = await asyncio.open_connection(address, port, ssl=accepting)
    with contextlib.closing(writer):
        return x509.load_der_x509_certificate(writer.get_extra_info("ssl_object").getpeercert(True))


def test_without_lan_none_is_made(tmp_path):
    assert choose_certificate(Settings(data_dir=tmp_path)) is None
    assert not any(tmp_path.iterdir())


def test_it_is_made_once_as_an_iphone_wants_it_and_only_its_owner_reads_it(tmp_path, caplog):
    folder = tmp_path / "new"
    made = start(folder, STATION_ADDRESS, OTHER_ADDRESS)
    assert names(folder) == {STATION_ADDRESS, OTHER_ADDRESS, "127.0.0.1", "localhost"}
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert made.not_valid_before_utc < datetime.now(UTC) - timedelta(days=1)
    assert (
        ExtendedKeyUsageOID.SERVER_AUTH
        in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    )
    assert not made.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert (made.signature_hash_algorithm.name, made.public_key().curve.name) == ("sha256", "secp256r1")
    assert stat.S_IMODE((folder / FILE_NAME).stat().st_mode) == 0o600
    (folder / FILE_NAME).chmod(0o644)
    assert start(folder, STATION_ADDRESS) == start(folder) == made
    assert stat.S_IMODE((folder / FILE_NAME).stat().st_mode) == 0o600
    assert not caplog.records


def test_a_laptop_that_moves_between_two_networks_settles_on_one_certificate(tmp_path):
    first, second = start(tmp_path, STATION_ADDRESS), start(tmp_path, OTHER_ADDRESS)
    assert first != second == start(tmp_path, STATION_ADDRESS)


async def test_an_address_that_comes_up_later_is_named_once_it_is_used(tmp_path):
    async with gateway(tmp_path) as port:
        first = kept(tmp_path)
        add_address(OTHER_ADDRESS, 1)
        assert await shown(STATION_ADDRESS, port) == first
        assert await shown(OTHER_ADDRESS, port) == kept(tmp_path)
        assert names(tmp_path) > {STATION_ADDRESS, OTHER_ADDRESS}


@pytest.mark.parametrize("days", [800, 5000, -400], ids=["nearly over", "expired", "made by a fast clock"])
async def test_it_is_renewed_while_running_when_its_dates_do_not_suit(tmp_path, days):
    clock = [datetime.now(UTC)]
    async with gateway(tmp_path, now=lambda: clock[0]) as port:
        clock[0] += timedelta(days=days)
        renewed = await shown(STATION_ADDRESS, port)
        assert renewed.not_valid_before_utc < clock[0] < renewed.not_valid_after_utc - timedelta(days=700)
        assert await shown(STATION_ADDRESS, port) == renewed == kept(tmp_path)


def test_no_damage_stops_a_start_or_leaves_a_broken_certificate(tmp_path, caplog):
    dice, path = random.Random(1), tmp_path / FILE_NAME
    with private_network(STATION_ADDRESS):
        SelfSigned(tmp_path)
        for _ in range(150):
            whole = path.read_bytes()
            at = dice.randrange(len(whole))
            changed = whole[:at] + dice.choice([b"A", b"z", b"7", b"\0", b"\xff"]) + whole[at + 1 :]
            path.write_bytes(dice.choice([changed, changed, changed, whole[:at], b"", dice.randbytes(99)]))
            SelfSigned(tmp_path)
            kept(tmp_path).verify_directly_issued_by(kept(tmp_path))
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    assert "is damaged" in caplog.text


def test_servers_that_start_together_in_one_folder_make_one_between_them(tmp_path, monkeypatch):
    make, made = self_signed._make, []
    monkeypatch.setattr(self_signed, "_make", lambda *given: made.append(given) or make(*given))
    with private_network(STATION_ADDRESS), ThreadPoolExecutor(8) as servers:
        list(servers.map(SelfSigned, [tmp_path] * 8))
    assert len(made) == 1


def test_a_full_disk_keeps_the_old_one_and_with_none_says_why(tmp_path, monkeypatch, caplog):
    def refuse(*_, **__):
        raise UserError("No space left.")

    old = start(tmp_path, STATION_ADDRESS)
    monkeypatch.setattr(self_signed, "write_atomically", refuse)
    assert start(tmp_path, OTHER_ADDRESS) == old
    assert "cannot be renewed. No space left." in caplog.text
    with pytest.raises(UserError, match="No space"):
        start(tmp_path / "empty")


async def test_loopback_stays_plain_and_the_network_gets_https(tmp_path):
    async with gateway(tmp_path) as port, device(ssl=trusting(tmp_path)) as http:
        own, secure = f"http://127.0.0.1:{port}/", f"https://{STATION_ADDRESS}:{port}/"
        answers = [await http.get(own + path, allow_redirects=False) for path in ("", "metrics", "health")]
        assert [answer.status for answer in answers] == [200, 200, 503]
        joining = await (await http.get(f"{own}invitations")).json()
        assert [each["link"] for each in joining["invitations"]] == [f"{secure}#join=token"]
        assert "not private" in joining["warning"]
        [cookie] = (await http.post(f"{secure}join", headers=bearer("token"))).cookies.values()
        assert cookie["secure"]


async def test_another_device_is_sent_to_https_and_nothing_that_it_sends_in_clear_is_taken(tmp_path):
    async with gateway(tmp_path) as port, device(ssl=trusting(tmp_path)) as http:
        plain = f"http://{STATION_ADDRESS}:{port}/"
        for path in ("", "static/app.js", "link", "me?a=1"):
            answer = await http.get(plain + path, allow_redirects=False)
            assert (answer.status, answer.headers["Location"]) == (307, plain.replace("http", "https") + path)
        for method, path, headers in [
            ("POST", "join", bearer("token")),
            ("GET", "ws", bearer("token")),
            ("POST", "riders", {}),
        ]:
            answer = await http.request(method, plain + path, headers=headers)
            assert (answer.status, "must use HTTPS" in await answer.text()) == (403, True)
        assert (await http.get(plain, headers={"Host": "elsewhere.example"})).status == 403
        odd = await http.get(plain, headers={"Host": f"{STATION_ADDRESS}:99999"}, allow_redirects=False)
        assert odd.headers["Location"] == plain.replace("http", "https")
        assert "ticking" in await (await http.get(f"{plain}health", allow_redirects=False)).json()


async def test_a_browser_that_refuses_the_certificate_or_says_nothing_is_let_go_quietly(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(listener, "GREETING_LIMIT_S", 0.5)
    async with gateway(tmp_path) as port, device() as wary:
        with pytest.raises(aiohttp.ClientConnectorCertificateError):
            await wary.get(f"https://{STATION_ADDRESS}:{port}/")
        for said in (b"", b"\x16", b"\x16nonsense"):
            reader, writer = await asyncio.open_connection(STATION_ADDRESS, port)
            writer.write(said)
            with contextlib.closing(writer), contextlib.suppress(ConnectionResetError):
                await reader.read()
    assert not caplog.records
