-- A history as version 2 wrote it. Never edit this file: add another for each new version.
PRAGMA application_id = 1180849266;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE receipts (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE riders (
    number INTEGER PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    ftp_w REAL NOT NULL,
    weight_kg REAL,
    foot TEXT NOT NULL,
    position TEXT NOT NULL,
    load_cap_w REAL
, comfort TEXT, private INTEGER NOT NULL DEFAULT 0, pin_hash TEXT, wrong_pins INTEGER NOT NULL DEFAULT 0, guessed_unix_s REAL NOT NULL DEFAULT 0);
INSERT INTO "riders" VALUES(1,'zoë','Zoë',245.0,NULL,'right','centre-mid',300.0,'{"turning":"snap","layout":"left-only","vignette":true,"eye_height_m":1.7,"reach_deg":60.0,"yaw_gain":1.0}',0,'scrypt$cc26ce369c76cf0c3a5fe6149bdc8df0$9e7ca662a32013a083adfcac1867efc5cec07d1e71169e59fb01f6edf8e23174',0,0.0);
CREATE TABLE samples (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    second INTEGER NOT NULL,
    power_w INTEGER,
    cadence_rpm REAL,
    heart_rate_bpm INTEGER,
    target_w INTEGER,
    lap INTEGER NOT NULL,
    PRIMARY KEY (session, second)
) WITHOUT ROWID;
INSERT INTO "samples" VALUES(1,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,1,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,2,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,3,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,4,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,5,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,6,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,7,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,8,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,9,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,10,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,11,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,12,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,13,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,14,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,15,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,16,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,17,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,18,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,19,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,20,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,21,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,22,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,23,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,24,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,25,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,26,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,27,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,28,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,29,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,30,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,31,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,32,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,33,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,34,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,35,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,36,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,37,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,38,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,39,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,40,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,41,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,42,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,43,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,44,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,45,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,46,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,47,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,1,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,2,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,3,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,4,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,5,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,6,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,7,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,8,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,9,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,10,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,11,NULL,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,12,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,13,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,14,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,15,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,16,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,17,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,18,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,19,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,20,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,21,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,22,NULL,NULL,NULL,NULL,1);
INSERT INTO "samples" VALUES(2,23,NULL,NULL,NULL,NULL,1);
CREATE TABLE sessions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    rider INTEGER NOT NULL REFERENCES riders ON DELETE CASCADE,
    station TEXT NOT NULL,
    started_unix_s INTEGER NOT NULL,
    utc_offset_s INTEGER NOT NULL,
    title TEXT NOT NULL,
    ftp_w REAL NOT NULL,
    weight_kg REAL,
    finished INTEGER NOT NULL,
    score_home INTEGER NOT NULL,
    score_away INTEGER NOT NULL,
    summary TEXT NOT NULL,
    settings TEXT NOT NULL,
    ratings TEXT
, report TEXT, tally TEXT, measured_ftp_w REAL);
INSERT INTO "sessions" VALUES(1,'e4b05c0e33874ac3b3e3992be1e48b6d',1,'home',1798217168,0,'get-open',245.0,NULL,1,0,0,'{"ride_s":48,"elapsed_s":48,"work_kj":null,"average_power_w":null,"max_power_w":null,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":null,"zones_s":[0,0,0,0,0,0,0],"average_cadence_rpm":null,"max_cadence_rpm":null,"average_heart_rate_bpm":null,"max_heart_rate_bpm":null}','{"mode": "get-open", "format": "11v11", "level": "amateur", "opponent": "balanced", "position": "centre-mid", "foot": "right", "team": "home", "seed": 2, "minutes": 10.0, "rider": "Zo\u00eb", "ftp": 245.0, "load_cap": 300.0, "workout": "none", "cues": "fading", "speed": 2, "legs": "stick", "reps": 3, "adapt": false, "programme": "none"}','{"v":1,"session":"e4b05c0e33874ac3b3e3992be1e48b6d","final":true,"look_source":"head","habits":[{"id":"scan_rate","value":null,"unit":"per_s","reference":0.44,"basis":"published","score":null,"samples":2},{"id":"scan_timing","value":null,"unit":"share","reference":0.8,"basis":"target","score":null,"samples":2},{"id":"shoulder_check","value":null,"unit":"share","reference":0.7,"basis":"target","score":null,"samples":0},{"id":"body_shape","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":2},{"id":"back_foot","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":1},{"id":"first_touch","value":null,"unit":"share","reference":0.7,"basis":"measured","score":null,"samples":0},{"id":"release","value":null,"unit":"share","reference":0.5,"basis":"measured","score":null,"samples":0}]}','{"v":1,"session":"e4b05c0e33874ac3b3e3992be1e48b6d","focus":null,"tip":"Most often lost: Got a step on him, but he recovered and cut it out.","pitch":{"length_m":105.0,"width_m":68.0},"past":[],"receptions":[{"clock_s":12.3,"at":{"x_m":-3.2,"y_m":-3.5},"passed_from":{"x_m":11.5,"y_m":-3.9},"ended_at":{"x_m":-1.7,"y_m":-2.4},"attack_deg":0,"torso_deg":-10,"gaze_deg":-3,"foot":"left","opponent_m":3.0,"behind":null,"behind_seen":false,"held_s":0.62,"allowed_s":1.3,"ending":"whistle","scans":[{"before_s":3.5,"gaze_deg":-74,"further_deg":-106,"well_timed":true},{"before_s":1.8,"gaze_deg":74,"further_deg":106,"well_timed":true},{"before_s":0.8,"gaze_deg":-74,"further_deg":-106,"well_timed":true}],"marks":{"scan_rate":{"credit":3,"out_of":4.35,"good":true},"scan_timing":{"credit":3,"out_of":3.0,"good":true},"body_shape":{"credit":1,"out_of":1.0,"good":true},"back_foot":{"credit":0,"out_of":1.0,"good":false}}},{"clock_s":41.0,"at":{"x_m":5.3,"y_m":3.7},"passed_from":{"x_m":18.7,"y_m":10.0},"ended_at":{"x_m":6.8,"y_m":3.1},"attack_deg":0,"torso_deg":30,"gaze_deg":25,"foot":"right","opponent_m":2.9,"behind":null,"behind_seen":false,"held_s":0.63,"allowed_s":1.3,"ending":"whistle","scans":[{"before_s":2.9,"gaze_deg":-74,"further_deg":-106,"well_timed":true},{"before_s":2.0,"gaze_deg":74,"further_deg":106,"well_timed":true},{"before_s":1.1,"gaze_deg":-74,"further_deg":-106,"well_timed":true}],"marks":{"scan_rate":{"credit":3,"out_of":4.58,"good":true},"scan_timing":{"credit":3,"out_of":3.0,"good":true},"body_shape":{"credit":1,"out_of":1.0,"good":true}}}],"left_out":0,"drill":null}','{"drill":{"name":"get-open","title":"Get Open","brief":"Drag your marker towards his team-mate, then sprint the other way for the pass.","rep":3,"reps":3,"stage":"judged","won":2,"streak":1,"results":[true,false,true],"verdict":{"success":true,"reason":"Checked away and lost him"},"can_replay":false,"difficulty":"amateur","new_best":true}}',NULL);
INSERT INTO "sessions" VALUES(2,'ff6d97e90ddb40d7b1cb8167bf0e17b4',1,'home',1798217171,0,'match',245.0,NULL,1,0,0,'{"ride_s":24,"elapsed_s":24,"work_kj":null,"average_power_w":null,"max_power_w":null,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":null,"zones_s":[0,0,0,0,0,0,0],"average_cadence_rpm":null,"max_cadence_rpm":null,"average_heart_rate_bpm":null,"max_heart_rate_bpm":null}','{"mode": "match", "format": "8v8", "level": "amateur", "opponent": "balanced", "position": "centre-mid", "foot": "right", "team": "home", "seed": 7, "minutes": 0.4, "rider": "Zo\u00eb", "ftp": 245.0, "load_cap": 300.0, "workout": "none", "cues": "fading", "speed": 2, "legs": "stick", "reps": 10, "adapt": false, "programme": "none"}','{"v":1,"session":"ff6d97e90ddb40d7b1cb8167bf0e17b4","final":true,"look_source":"head","habits":[{"id":"scan_rate","value":null,"unit":"per_s","reference":0.44,"basis":"published","score":null,"samples":1},{"id":"scan_timing","value":null,"unit":"share","reference":0.8,"basis":"target","score":null,"samples":1},{"id":"shoulder_check","value":null,"unit":"share","reference":0.7,"basis":"target","score":null,"samples":1},{"id":"body_shape","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":1},{"id":"back_foot","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":1},{"id":"first_touch","value":null,"unit":"share","reference":0.7,"basis":"measured","score":null,"samples":1},{"id":"release","value":null,"unit":"share","reference":0.5,"basis":"measured","score":null,"samples":1}]}','{"v":1,"session":"ff6d97e90ddb40d7b1cb8167bf0e17b4","focus":null,"tip":"The coach needs 5 receptions to pick a habit. Move into space where the player on the ball can see you, and the passes will come.","pitch":{"length_m":70.0,"width_m":50.0},"past":[],"receptions":[{"clock_s":3.2,"at":{"x_m":-8.2,"y_m":0.7},"passed_from":{"x_m":0.0,"y_m":0.0},"ended_at":{"x_m":-15.8,"y_m":0.8},"attack_deg":0,"torso_deg":40,"gaze_deg":-55,"foot":"left","opponent_m":14.6,"behind":{"x_m":3.0,"y_m":-14.7},"behind_seen":true,"held_s":3.08,"allowed_s":2.0,"ending":"played","scans":[{"before_s":1.2,"gaze_deg":74,"further_deg":106,"well_timed":true},{"before_s":0.3,"gaze_deg":-74,"further_deg":-106,"well_timed":true}],"marks":{"scan_rate":{"credit":2,"out_of":3.23,"good":true},"scan_timing":{"credit":2,"out_of":2.0,"good":true},"shoulder_check":{"credit":1,"out_of":1.0,"good":true},"body_shape":{"credit":1,"out_of":1.0,"good":true},"back_foot":{"credit":1,"out_of":1.0,"good":true},"first_touch":{"credit":0,"out_of":1.0,"good":false},"release":{"credit":0,"out_of":1.0,"good":false}}}],"left_out":0,"drill":null}','{}',NULL);
CREATE INDEX sessions_by_time ON sessions (started_unix_s);
CREATE INDEX sessions_by_rider ON sessions (rider, started_unix_s);
COMMIT;
