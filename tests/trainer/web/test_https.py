import socket
import ssl
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.rigs.network import STATION_ADDRESS, bearer, device, private_network
from trainer.bus.address import BrokerAddress
from trainer.errors import UserError
from trainer.web.auth.certificate import load_certificate
from trainer.web.gateway import web_gateway

NAME = "bike.gym.test"

pytestmark = pytest.mark.timeout(60)


def openssl(folder, line):
    subprocess.run(["openssl", *line.split()], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    signs = "-addext keyUsage=critical,keyCertSign"  # from 3.13, Python trusts no authority without it
    openssl(folder, f"{new} {signs} -subj /CN=authority -keyout authority.key -out authority.pem")
    signed = f"{new} -subj /CN=bike -CA authority.pem -CAkey authority.key"
    signed += " -addext basicConstraints=CA:FALSE -addext subjectAltName="
    openssl(folder, f"{signed}IP:{STATION_ADDRESS},DNS:{NAME},DNS:localhost -keyout good.key -out good.pem")
    openssl(folder, f"{signed}DNS:*.gym.test -keyout wild.key -out wild.pem")
    openssl(folder, f"{new} -subj /CN=bike -keyout nameless.key -out nameless.pem")
    (folder / "index").touch()
    (folder / "ca.conf").write_text(
        "[ca]\ndefault_ca=own\n[own]\ndatabase=index\nserial=serial\n[any]\nCN=supplied\n"
    )
    openssl(folder, "req -new -key good.key -subj /CN=old -out old.csr")
    old = "-in old.csr -keyfile good.key -startdate 20200101000000Z -enddate 20210101000000Z -out expired.pem"
    openssl(
        folder, f"ca -batch -config ca.conf -policy any -md sha256 -rand_serial -outdir . -selfsign {old}"
    )
    openssl(folder, "pkey -in good.key -aes128 -passout pass:secret -out locked.key")
    (folder / "wide.pem").write_text((folder / "good.pem").read_text(), encoding="utf-16")
    return folder


@pytest.mark.parametrize(
    ("certificate", "key", "said"),
    [
        ("good.pem", None, "both --tls-cert and --tls-key"),
        ("absent.pem", "good.key", "certificate .*absent.pem: No such file"),
        ("good.pem", ".", "Cannot read the HTTPS key"),
        ("good.key", "good.pem", "good.key is not a certificate"),
        ("good.pem", "good.pem", "good.pem is not a private key"),
        ("wide.pem", "good.key", "wide.pem is not a certificate .* saved as ASCII"),
        ("good.pem", "wild.key", "does not belong"),
        ("good.pem", "locked.key", "has a passphrase"),
        ("expired.pem", "good.key", "has expired"),
        ("nameless.pem", "nameless.key", "names no host"),
    ],
)
def test_bad_files_are_explained(files, certificate, key, said):
    with pytest.raises(UserError, match=said):
        load_certificate(files / certificate, key and files / key)


def test_a_wildcard_stands_for_this_computer(files, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Bike3.local")
    assert load_certificate(files / "wild.pem", files / "wild.key").names == ("bike3.gym.test",)


async def test_a_phone_joins_over_https_by_the_certificates_name(files):
    certificate = load_certificate(files / "good.pem", files / "good.key")
    trust = ssl.create_default_context(cafile=files / "authority.pem")
    with private_network(STATION_ADDRESS):
        async with (
            web_gateway(BrokerAddress("127.0.0.1", 1883), "one", 0, "token", certificate=certificate) as own,
            device(ssl=trust) as http,
        ):
            port = urlsplit(own).port
            url, host = f"https://{STATION_ADDRESS}:{port}/", f"{NAME}:{port}"
            found = (await (await http.get(f"{own}invitations")).json())["invitations"]
            assert [each["link"] for each in found] == [f"https://{host}/#join=token", f"{url}#join=token"]
            [cookie] = (await http.post(f"{url}join", headers=bearer("token"))).cookies.values()
            assert cookie["secure"]
            async with http.ws_connect(f"{url}ws", headers={"Host": host}, origin=f"https://{host}"):
                pass
            for headers in ({"Host": host, "Origin": f"http://{host}"}, {"Host": f"other.{host}"}):
                assert (await http.get(url, headers=headers)).status == 403
            as_by_a_proxy = await http.get(f"{own}invitations", headers={"Host": host})
            assert as_by_a_proxy.status == 401
            plain = await http.get(url.replace("https", "http"), allow_redirects=False)
            assert (plain.status, plain.headers["Location"]) == (307, url)
