-- A history as version 5 wrote it. Never edit this file: add another for each new version.
PRAGMA application_id = 1180849266;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE departed (identity TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE receipts (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE rider_copies (number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, private, pin_hash, copy, PRIMARY KEY (number, copy)) WITHOUT ROWID;
INSERT INTO "rider_copies" VALUES(1,'sam','Sam','9c60912531de1835b2d085a20fcdbd86',200.0,1,NULL,'right','centre-mid',180.0,'{"turning":"snap","layout":"left-right","vignette":true,"sound":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,1);
INSERT INTO "rider_copies" VALUES(1,'sam','Sam','9c60912531de1835b2d085a20fcdbd86',200.0,1,NULL,'right','centre-mid',180.0,'{"turning":"snap","layout":"left-right","vignette":true,"sound":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,2);
CREATE TABLE riders (
    number INTEGER PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    ftp_w REAL NOT NULL,
    weight_kg REAL,
    foot TEXT NOT NULL,
    position TEXT NOT NULL,
    load_cap_w REAL
, comfort TEXT, private INTEGER NOT NULL DEFAULT 0, pin_hash TEXT, wrong_pins INTEGER NOT NULL DEFAULT 0, guessed_unix_s REAL NOT NULL DEFAULT 0, identity TEXT, ftp_given INTEGER NOT NULL DEFAULT 1, plan TEXT, league TEXT);
INSERT INTO "riders" VALUES(1,'sam','Sam',200.0,NULL,'right','centre-mid',180.0,'{"turning":"snap","layout":"left-right","vignette":true,"sound":true,"eye_height_m":1.7,"reach_deg":70.0,"yaw_gain":1.0}',0,NULL,0,0.0,'9c60912531de1835b2d085a20fcdbd86',1,'{"weeks":6,"minutes":[25,0,25,0,25,0,0],"starts_on":"2027-01-04","changed_on":"2027-01-04","easy_weeks":[2,5],"fewest_minutes":75}','{"seed":1081204096,"format":"8v8","season":{"number":1,"level":"amateur","clubs":["har","net","cop","sal","lar"],"results":[[2,0]],"others":[[[1,0],[2,1]],[[4,0],[1,1]],[[2,2],[2,1]],[[3,3],[2,1]],[[3,0],[2,3]],[[2,1],[1,1]],[[3,1],[0,1]],[[1,4],[1,1]],[[1,5],[2,1]],[[0,0],[3,3]]]},"last":null,"finishes":[]}');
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
INSERT INTO "samples" VALUES(1,0,90,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(1,1,90,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,0,51,NULL,NULL,NULL,0);
INSERT INTO "samples" VALUES(2,1,51,NULL,NULL,NULL,0);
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
, report TEXT, tally TEXT, measured_ftp_w REAL, by_identity INTEGER NOT NULL DEFAULT 0, part TEXT);
INSERT INTO "sessions" VALUES(1,'dad334a3505240c69544f34208e6f4b9',1,'home',1799085602,0,'test',200.0,NULL,1,0,0,'{"ride_s":2,"elapsed_s":2,"work_kj":0.18,"average_power_w":90,"max_power_w":90,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":16.0,"zones_s":[2,0,0,0,0,0,0],"average_cadence_rpm":null,"max_cadence_rpm":null,"average_heart_rate_bpm":null,"max_heart_rate_bpm":null}','{"mode": "test", "format": "11v11", "formation": "4-3-3", "opponent_formation": "4-3-3", "offside": true, "level": "amateur", "opponent": "balanced", "position": "centre-mid", "foot": "right", "team": "home", "seed": 1, "minutes": 10.0, "rider": "Sam", "ftp": 200.0, "load_cap": 180.0, "workout": "none", "cues": "off", "questions": true, "intensity": "tempo", "speed": 2, "legs": "pedals", "reps": 10, "adapt": false, "programme": "today"}','{"v":1,"session":"dad334a3505240c69544f34208e6f4b9","final":true,"look_source":"glance_buttons","habits":[{"id":"scan_rate","value":null,"unit":"per_s","reference":0.44,"basis":"published","score":null,"samples":0,"formula":1},{"id":"scan_timing","value":null,"unit":"share","reference":0.8,"basis":"target","score":null,"samples":0,"formula":1},{"id":"shoulder_check","value":null,"unit":"share","reference":0.7,"basis":"target","score":null,"samples":0,"formula":2},{"id":"body_shape","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":0,"formula":2},{"id":"back_foot","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":0,"formula":2},{"id":"first_touch","value":null,"unit":"share","reference":0.7,"basis":"target","score":null,"samples":0,"formula":2},{"id":"release","value":null,"unit":"share","reference":0.5,"basis":"target","score":null,"samples":0,"formula":2}],"reading":{"picture":{"score":null,"low":null,"high":null,"samples":0,"mean":null,"sd":null},"choice":{"score":null,"low":null,"high":null,"samples":0,"mean":null,"sd":null}}}','{"v":1,"session":"dad334a3505240c69544f34208e6f4b9","focus":null,"tip":"The test rates no habits. Play a match for those.","reading_tip":"Too few questions were answered for a score. Play the test to its end.","moments":[],"pitch":{"length_m":105.0,"width_m":68.0},"past":[],"receptions":[],"left_out":0,"drill":null}','{}',NULL,1,'{"ride":"dc07518414ce45b0b2fad44a103dbc3a","ride_title":"Reading test and endurance v Larkhaven Athletic","day":"2027-01-04","planned":{"name":"reading-test","most_s":600,"usual_s":540,"intensity":0.45}}');
INSERT INTO "sessions" VALUES(2,'b687dd5b73204d9f98c1ff6ada07fff3',1,'home',1799085605,0,'outrider',200.0,NULL,1,2,0,'{"ride_s":2,"elapsed_s":2,"work_kj":0.102,"average_power_w":51,"max_power_w":51,"normalised_power_w":null,"intensity":null,"stress":null,"lowest_w_prime_balance_kj":16.0,"zones_s":[2,0,0,0,0,0,0],"average_cadence_rpm":null,"max_cadence_rpm":null,"average_heart_rate_bpm":null,"max_heart_rate_bpm":null}','{"mode": "outrider", "format": "8v8", "formation": "3-3-1", "opponent_formation": "3-3-1", "offside": false, "level": "amateur", "opponent": "balanced", "position": "centre-mid", "foot": "right", "team": "home", "seed": 1, "minutes": 7.5, "rider": "Sam", "ftp": 200.0, "load_cap": 180.0, "workout": "none", "cues": "fading", "questions": true, "intensity": "endurance", "speed": 2, "legs": "pedals", "reps": 10, "adapt": false, "programme": "today"}','{"v":1,"session":"b687dd5b73204d9f98c1ff6ada07fff3","final":true,"look_source":"glance_buttons","habits":[{"id":"scan_rate","value":null,"unit":"per_s","reference":0.44,"basis":"published","score":null,"samples":0,"formula":1},{"id":"scan_timing","value":null,"unit":"share","reference":0.8,"basis":"target","score":null,"samples":0,"formula":1},{"id":"shoulder_check","value":null,"unit":"share","reference":0.7,"basis":"target","score":null,"samples":0,"formula":2},{"id":"body_shape","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":0,"formula":2},{"id":"back_foot","value":null,"unit":"share","reference":0.6,"basis":"target","score":null,"samples":0,"formula":2},{"id":"first_touch","value":null,"unit":"share","reference":0.7,"basis":"target","score":null,"samples":0,"formula":2},{"id":"release","value":null,"unit":"share","reference":0.5,"basis":"target","score":null,"samples":0,"formula":2}],"reading":{"picture":{"score":null,"low":null,"high":null,"samples":0,"mean":null,"sd":null},"choice":{"score":null,"low":null,"high":null,"samples":0,"mean":null,"sd":null}}}','{"v":1,"session":"b687dd5b73204d9f98c1ff6ada07fff3","focus":null,"tip":"The coach needs 5 receptions to pick a habit. Move into space where the player on the ball can see you, and the passes will come.","reading_tip":"","moments":[],"pitch":{"length_m":70.0,"width_m":50.0},"past":[],"receptions":[],"left_out":0,"drill":null}','{}',NULL,1,'{"ride":"dc07518414ce45b0b2fad44a103dbc3a","ride_title":"Reading test and endurance v Larkhaven Athletic","is_played_out":true,"day":"2027-01-04","planned":{"name":"match","most_s":520,"usual_s":495,"intensity":0.6214285714285714},"fixture":{"league":1081204096,"season":1,"round":1,"club":"lar","level":"amateur","format":"8v8"}}');
CREATE INDEX sessions_by_time ON sessions (started_unix_s);
CREATE INDEX sessions_by_rider ON sessions (rider, started_unix_s);
CREATE UNIQUE INDEX riders_by_identity ON riders (identity);
CREATE INDEX sessions_in_order ON sessions (rider);
CREATE TRIGGER rider_added AFTER INSERT ON riders BEGIN INSERT INTO rider_copies SELECT number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, private, pin_hash, copy FROM riders, (SELECT 1 AS copy UNION SELECT 2) WHERE number = new.number; END;
CREATE TRIGGER rider_changed AFTER UPDATE ON riders BEGIN DELETE FROM rider_copies WHERE number = +old.number; INSERT INTO rider_copies SELECT number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, private, pin_hash, copy FROM riders, (SELECT 1 AS copy UNION SELECT 2) WHERE number = new.number; END;
CREATE TRIGGER rider_deleted AFTER DELETE ON riders BEGIN DELETE FROM rider_copies WHERE number = +old.number; END;
COMMIT;
