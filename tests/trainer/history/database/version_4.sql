-- A history as version 4 wrote it. Never edit this file: add another for each new version.
PRAGMA application_id = 1180849266;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE departed (identity TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE receipts (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE rider_copies (number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, private, pin_hash, copy, PRIMARY KEY (number, copy)) WITHOUT ROWID;
INSERT INTO "rider_copies" VALUES(1,'zoë','Zoë','c40dfab05ab9e3d6ba54c5709e1da07b',245.0,1,NULL,'right','centre-mid',300.0,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',1,'scrypt$4dfd4849ec693595f45c852696c46acb$cf61e5f8ee7474f31abf09be1218c89156f742ee08253a8de50d74b5dc36a66b',1);
INSERT INTO "rider_copies" VALUES(1,'zoë','Zoë','c40dfab05ab9e3d6ba54c5709e1da07b',245.0,1,NULL,'right','centre-mid',300.0,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',1,'scrypt$4dfd4849ec693595f45c852696c46acb$cf61e5f8ee7474f31abf09be1218c89156f742ee08253a8de50d74b5dc36a66b',2);
INSERT INTO "rider_copies" VALUES(2,'李明','李明','aa227102842b80e6a0fa23c1cea0e7ff',200.0,0,70.0,'right','centre-mid',NULL,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,1);
INSERT INTO "rider_copies" VALUES(2,'李明','李明','aa227102842b80e6a0fa23c1cea0e7ff',200.0,0,70.0,'right','centre-mid',NULL,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,2);
CREATE TABLE riders (
    number INTEGER PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    ftp_w REAL NOT NULL,
    weight_kg REAL,
    foot TEXT NOT NULL,
    position TEXT NOT NULL,
    load_cap_w REAL
, comfort TEXT, private INTEGER NOT NULL DEFAULT 0, pin_hash TEXT, wrong_pins INTEGER NOT NULL DEFAULT 0, guessed_unix_s REAL NOT NULL DEFAULT 0, identity TEXT, ftp_given INTEGER NOT NULL DEFAULT 1);
INSERT INTO "riders" VALUES(1,'zoë','Zoë',245.0,NULL,'right','centre-mid',300.0,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',1,'scrypt$4dfd4849ec693595f45c852696c46acb$cf61e5f8ee7474f31abf09be1218c89156f742ee08253a8de50d74b5dc36a66b',0,0.0,'c40dfab05ab9e3d6ba54c5709e1da07b',1);
INSERT INTO "riders" VALUES(2,'李明','李明',200.0,70.0,'right','centre-mid',NULL,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,0,0.0,'aa227102842b80e6a0fa23c1cea0e7ff',0);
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
INSERT INTO "samples" VALUES(1,0,150,88.5,140,180,0);
INSERT INTO "samples" VALUES(1,1,151,88.5,140,180,0);
INSERT INTO "samples" VALUES(1,2,152,88.5,140,180,0);
INSERT INTO "samples" VALUES(2,0,150,88.5,140,180,0);
INSERT INTO "samples" VALUES(2,1,151,88.5,140,180,0);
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
, report TEXT, tally TEXT, measured_ftp_w REAL, by_identity INTEGER NOT NULL DEFAULT 0);
INSERT INTO "sessions" VALUES(1,'c5b81e2143a1454983dc35924aa9e6c6',1,'home',1773466200,7200,'outrider',200.0,70.0,1,0,0,'{"ride_s":3,"elapsed_s":3,"work_kj":0.453,"average_power_w":151,"max_power_w":152,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":16.0,"zones_s":[0,1,2,0,0,0,0],"average_cadence_rpm":88,"max_cadence_rpm":88,"average_heart_rate_bpm":140,"max_heart_rate_bpm":140}','{"mode": "outrider", "format": "8v8", "seed": 7}','{"v":1,"session":"s","final":true,"look_source":"head","habits":[{"id":"scan_rate","value":0.33,"unit":"per_s","reference":0.44,"basis":"published","score":75,"samples":9}]}','{"v":1,"session":"s","focus":"scan_rate","tip":"Look about you.","pitch":{"length_m":68.0,"width_m":48.0},"past":[],"receptions":[{"clock_s":12.0,"at":{"x_m":5.0,"y_m":3.0},"passed_from":{"x_m":-8.0,"y_m":9.0},"ended_at":{"x_m":9.0,"y_m":1.0},"attack_deg":0,"torso_deg":100,"gaze_deg":150,"foot":"right","opponent_m":4.0,"behind":{"x_m":8.0,"y_m":0.0},"behind_seen":true,"held_s":1.0,"allowed_s":2.0,"ending":"played","scans":[{"before_s":2.5,"gaze_deg":120,"further_deg":0,"well_timed":false},{"before_s":1.5,"gaze_deg":120,"further_deg":0,"well_timed":true},{"before_s":0.5,"gaze_deg":120,"further_deg":0,"well_timed":true}],"marks":{"scan_rate":{"credit":3,"out_of":6.0,"good":true}}}],"left_out":0,"drill":null}',NULL,NULL,1);
INSERT INTO "sessions" VALUES(2,'784f7d82237d4b17ac8e1c52506c9b42',2,'home',1773466200,7200,'outrider',200.0,70.0,1,0,0,'{"ride_s":2,"elapsed_s":2,"work_kj":0.301,"average_power_w":150,"max_power_w":151,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":16.0,"zones_s":[0,1,1,0,0,0,0],"average_cadence_rpm":88,"max_cadence_rpm":88,"average_heart_rate_bpm":140,"max_heart_rate_bpm":140}','{"mode": "outrider", "format": "8v8", "seed": 7}','{"v":1,"session":"s","final":true,"look_source":"head","habits":[{"id":"scan_rate","value":0.33,"unit":"per_s","reference":0.44,"basis":"published","score":75,"samples":9}]}',NULL,NULL,NULL,1);
CREATE INDEX sessions_by_time ON sessions (started_unix_s);
CREATE INDEX sessions_by_rider ON sessions (rider, started_unix_s);
CREATE UNIQUE INDEX riders_by_identity ON riders (identity);
CREATE INDEX sessions_in_order ON sessions (rider);
CREATE TRIGGER rider_added AFTER INSERT ON riders BEGIN INSERT INTO rider_copies SELECT number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, private, pin_hash, copy FROM riders, (SELECT 1 AS copy UNION SELECT 2) WHERE number = new.number; END;
CREATE TRIGGER rider_changed AFTER UPDATE ON riders BEGIN DELETE FROM rider_copies WHERE number = +old.number; INSERT INTO rider_copies SELECT number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, private, pin_hash, copy FROM riders, (SELECT 1 AS copy UNION SELECT 2) WHERE number = new.number; END;
CREATE TRIGGER rider_deleted AFTER DELETE ON riders BEGIN DELETE FROM rider_copies WHERE number = +old.number; END;
COMMIT;
