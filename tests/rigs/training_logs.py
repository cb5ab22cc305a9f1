"""intervals.icu and Strava on loopback, as their documents describe them, and with faults on demand."""

import asyncio
import base64
import contextlib
import hashlib
import io
import secrets
import time
from collections import deque

import fitdecode
from aiohttp import encode_basic_auth, web
from aiohttp.test_utils import TestServer
from yarl import URL

API_KEY, CLIENT_ID, CLIENT_SECRET = "icu-key-7f3a9c", "4711", "strava-secret-b81d"
RETRY_AFTER_S = 120
# The first three are met before the work is done, and the rest after it, so its answer is lost.
FAULTS = ("429", "503", "portal", "hang", "hang up", "502")


def session_of(fit):
    strict = {"check_crc": fitdecode.CrcCheck.RAISE, "error_handling": fitdecode.ErrorHandling.RAISE}
    frames = [
        each
        for each in fitdecode.FitReader(io.BytesIO(fit), **strict)
        if getattr(each, "name", "") == "session"
    ]
    return {field.name: field.value for field in frames[-1].fields}


class _StandIn:
    """`fault_for` gives each request's fault: a name, None, or something to await once its work is done."""

    def __init__(self, clock=time.time):
        self.clock, self.activities, self.requests, self.faults = clock, [], [], deque()
        self.fault_for = lambda request: self.faults.popleft() if self.faults else None
        self.app = web.Application(middlewares=[self._meet_the_fault], client_max_size=2**24)

    @contextlib.asynccontextmanager
    async def serving(self):
        async with TestServer(self.app, host="127.0.0.1") as server:
            self.url = str(server.make_url(self.base))
            yield self

    @web.middleware
    async def _meet_the_fault(self, request, handler):
        self.requests.append((request.method, request.path))
        match fault := self.fault_for(request):
            case "429":
                return web.json_response({"status": 429}, status=429, headers=self.limit_headers)
            case "503":
                return web.Response(status=503, text="<h1>Down</h1>")
            case "portal":
                return web.Response(text="<h1>Hotel Wi-Fi</h1>", content_type="text/html")
            case URL():
                raise web.HTTPTemporaryRedirect(fault)
        response = await handler(request)
        if callable(fault):
            await fault()
        elif fault == "hang":
            await asyncio.sleep(60)
        elif fault == "hang up":
            request.transport.abort()
        return web.Response(status=502) if fault == "502" else response


class IntervalsStandIn(_StandIn):
    base, limit_headers = "/api/v1", (("Retry-After", str(RETRY_AFTER_S)),)

    def __init__(self, clock=time.time):
        super().__init__(clock)
        self.events, self.refuses = [], lambda query: False
        self.app.router.add_get("/api/v1/athlete/0/sport-settings/Ride", self._guarded(self._settings))
        self.app.router.add_get("/api/v1/athlete/0/events", self._guarded(self._events))
        self.app.router.add_post("/api/v1/athlete/0/activities", self._guarded(self._upload))

    def plan(self, day, name, zwo, sport="Ride"):
        event = {
            "id": 900 + len(self.events),
            "start_date_local": f"{day}T00:00:00",
            "name": name,
            "type": sport,
        }
        self.events.append(
            event | ({"workout_file_base64": base64.b64encode(zwo.encode()).decode()} if zwo else {})
        )
        return event["id"]

    def _guarded(self, handler):
        async def handle(request):
            if request.headers.get("Authorization") != encode_basic_auth("API_KEY", API_KEY):
                return web.json_response({"status": 401, "error": "Auth failed"}, status=401)
            return await handler(request)

        return handle

    async def _settings(self, _):
        return web.json_response({"ftp": 250})

    async def _events(self, request):
        query = request.query
        assert (query["category"], query["ext"]) == ("WORKOUT", "zwo")
        return web.json_response(
            [
                each
                for each in self.events
                if query["oldest"] <= each["start_date_local"][:10] <= query["newest"]
            ]
        )

    async def _upload(self, request):
        fit, paired = (await request.post())["file"].file.read(), request.query.get("paired_event_id")
        if self.refuses(request.query) or (
            paired and int(paired) not in [each["id"] for each in self.events]
        ):
            return web.json_response({"status": 422, "error": "<b>Bad</b> values"}, status=422)
        digest = hashlib.sha256(fit).hexdigest()
        if is_new := digest not in [each["hash"] for each in self.activities]:
            self.activities.append({"hash": digest, **request.query, **session_of(fit)})
        return web.json_response(
            {"id": "i1", "icu_athlete_id": "i9", "activities": []}, status=201 if is_new else 200
        )


class StravaStandIn(_StandIn):
    """Every refresh ends the tokens before it. A ride that starts when another did is a duplicate."""

    base, limit_headers = "/api/v3", (("X-RateLimit-Limit", "200,2000"), ("X-RateLimit-Usage", "201,340"))

    def __init__(self, clock=time.time):
        super().__init__(clock)
        self.codes, self.uploads, self.issued, self.grants = set(), [], [], "read,activity:write"
        self.access_token = self.refresh_token = self.expires_at = None
        self.app.router.add_get("/oauth/authorize", self._authorize)
        self.app.router.add_post("/oauth/token", self._token)
        self.app.router.add_post("/oauth/revoke", self._revoke)
        self.app.router.add_post("/api/v3/uploads", self._upload)
        self.app.router.add_get("/api/v3/uploads/{id}", self._upload)

    def consent(self):
        self.codes.add(code := secrets.token_hex(20))
        self.issued.append(code)
        return code

    async def _authorize(self, request):
        query = request.query
        assert (query["client_id"], query["response_type"], query["scope"]) == (
            CLIENT_ID,
            "code",
            "activity:write",
        )
        answer = {"state": query["state"], "code": self.consent(), "scope": self.grants}
        raise web.HTTPFound(URL(query["redirect_uri"]).with_query(answer))

    async def _token(self, request):
        form = await request.post()
        if (form["client_id"], form["client_secret"]) != (CLIENT_ID, CLIENT_SECRET):
            return web.json_response({"message": "Authorization Error", "errors": []}, status=401)
        if form["grant_type"] == "authorization_code" and form["code"] in self.codes:
            self.codes.remove(form["code"])
        elif form["grant_type"] != "refresh_token" or form["refresh_token"] != self.refresh_token:
            return web.json_response({"message": "Bad Request", "errors": [{"code": "invalid"}]}, status=400)
        self.access_token, self.refresh_token = secrets.token_hex(20), secrets.token_hex(20)
        self.issued += [self.access_token, self.refresh_token]
        self.expires_at = int(self.clock()) + 21600
        tokens = {name: getattr(self, name) for name in ("access_token", "refresh_token", "expires_at")}
        return web.json_response(tokens | {"token_type": "Bearer", "expires_in": 21600})

    async def _revoke(self, request):
        assert request.headers["Authorization"] == encode_basic_auth(CLIENT_ID, CLIENT_SECRET)
        if (await request.post())["token"] in (self.access_token, self.refresh_token):
            self.access_token = self.refresh_token = None
        return web.Response()

    async def _upload(self, request):
        if (
            request.headers.get("Authorization") != f"Bearer {self.access_token}"
            or self.clock() > self.expires_at
        ):
            return web.json_response({"message": "Authorization Error", "errors": []}, status=401)
        if request.method == "GET":
            return web.json_response(self.uploads[int(request.match_info["id"]) - 1])
        form = dict(await request.post())
        assert (form["data_type"], form["trainer"]) == ("fit", "1")
        session = session_of(form.pop("file").file.read())
        queued = {
            "id": len(self.uploads) + 1,
            "error": None,
            "activity_id": None,
            "status": "Still being processed.",
        }
        if session["start_time"] in [each["start_time"] for each in self.activities]:
            outcome = {"error": "x.fit duplicate of <a href='/activities/7' target='_blank'>Ride</a>"}
        else:
            self.activities.append(form | session)
            outcome = {"activity_id": len(self.activities)}
        self.uploads.append(queued | outcome)
        return web.json_response(queued, status=201)
