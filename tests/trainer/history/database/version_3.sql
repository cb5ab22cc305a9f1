-- A history as version 3 wrote it. Never edit this file: add another for each new version.
PRAGMA application_id = 1180849266;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE departed (identity TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "departed" VALUES('64cea63bd25b3696cc2faede084cd3d6');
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
, comfort TEXT, private INTEGER NOT NULL DEFAULT 0, pin_hash TEXT, wrong_pins INTEGER NOT NULL DEFAULT 0, guessed_unix_s REAL NOT NULL DEFAULT 0, identity TEXT);
INSERT INTO "riders" VALUES(1,'zoë o''neil','Zoë O''Neil',245.0,61.5,'left','striker',400.0,NULL,0,NULL,0,0.0,NULL);
INSERT INTO "riders" VALUES(2,'李明','李明',200.0,NULL,'right','centre-mid',NULL,NULL,0,NULL,0,0.0,NULL);
INSERT INTO "riders" VALUES(3,'stays','Stays',210.0,NULL,'right','centre-mid',280.0,'{"turning":"snap","layout":"left-right","vignette":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,0,0.0,'b5a84c7671f6285dab3cad00afefbc9e');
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
INSERT INTO "samples" VALUES(1,0,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,1,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,2,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,3,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,4,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,5,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,6,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,7,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,8,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,9,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,10,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,11,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,12,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,13,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,14,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,15,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,16,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,17,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,18,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,19,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,20,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,21,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,22,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,23,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,24,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,25,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,26,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,27,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,28,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,29,200,90.0,140,180,0);
INSERT INTO "samples" VALUES(1,30,NULL,NULL,NULL,180,1);
INSERT INTO "samples" VALUES(1,40,320,101.5,165,180,1);
INSERT INTO "samples" VALUES(2,0,NULL,NULL,99,NULL,0);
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
INSERT INTO "sessions" VALUES(1,'a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1',1,'home',1773466200,7200,'Sweet spot',200.0,70.0,1,2,1,'{"ride_s":32,"elapsed_s":41,"work_kj":6.32,"average_power_w":204,"max_power_w":320,"normalised_power_w":202,"intensity":1.01,"stress":0.9,"lowest_w_prime_balance_kj":15.9,"zones_s":[0,0,0,30,0,0,1],"average_cadence_rpm":90,"max_cadence_rpm":102,"average_heart_rate_bpm":141,"max_heart_rate_bpm":165}','{"mode": "outrider", "format": "8v8", "seed": 7}','{"v":1,"session":"s","final":true,"look_source":"head","habits":[{"id":"scan_rate","value":0.33,"unit":"per_s","reference":0.44,"basis":"published","score":75,"samples":9}]}',NULL,NULL,NULL);
INSERT INTO "sessions" VALUES(2,'b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2',2,'home',1773552600,7200,'outrider',200.0,70.0,0,0,0,'{"ride_s":1,"elapsed_s":1,"work_kj":null,"average_power_w":null,"max_power_w":null,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":null,"zones_s":[0,0,0,0,0,0,0],"average_cadence_rpm":null,"max_cadence_rpm":null,"average_heart_rate_bpm":99,"max_heart_rate_bpm":99}','{"mode": "outrider", "format": "8v8", "seed": 7}',NULL,NULL,NULL,NULL);
CREATE INDEX sessions_by_time ON sessions (started_unix_s);
CREATE INDEX sessions_by_rider ON sessions (rider, started_unix_s);
COMMIT;
