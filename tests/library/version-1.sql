-- A library as version 1 wrote it. Every later release must open it, so this file never changes.
PRAGMA user_version = 1;
CREATE TABLE decks (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
CREATE TABLE revisions (
    deck INTEGER NOT NULL REFERENCES decks, number INTEGER NOT NULL, made TEXT NOT NULL,
    summary TEXT NOT NULL, is_deleted INTEGER NOT NULL, content TEXT NOT NULL,
    PRIMARY KEY (deck, number));
CREATE TABLE collection (
    file TEXT NOT NULL, name TEXT NOT NULL, passcode INTEGER, set_code TEXT NOT NULL, copies INTEGER NOT NULL);

INSERT INTO decks VALUES (1, 'Épée', 'épée'), (2, 'Gone', 'gone');
INSERT INTO revisions VALUES
(1, 1, '2026-10-01T18:00:00+00:00', 'Imported epee.ydk', 0, '{"document": {"version": 1, "name": "",
  "main": [{"name": "Effect Veiler", "passcode": 97268402, "count": 1}], "extra": [], "side": [],
  "goals": {}, "plans": []}, "unplaced": [], "doubts": []}'),
(1, 2, '2026-10-02T18:00:00+00:00', 'Imported epee.json', 0, '{"document": {"version": 1, "name": "", "format": "ocg",
  "main": [{"name": "Effect Veiler", "passcode": 97268402, "count": 3, "tags": ["handtrap"]},
           {"passcode": 32519092, "count": 1}],
  "extra": [], "side": [{"name": "Nibiru, the Primal Being", "passcode": 27204311, "count": 2}],
  "goals": {"opens": "handtrap"},
  "plans": [{"matchup": "Yummy", "going": "second", "out": {"Effect Veiler": 2},
             "in": {"Nibiru, the Primal Being": 2}, "note": "Count."}]},
  "unplaced": [1], "doubts": [["ambiguous-card", "Two cards fit.", [["Effect Veiler", 97268402]]]]}'),
(2, 1, '2026-10-03T18:00:00+00:00', 'Started an empty deck', 0, '{"document": {"version": 1, "name": "",
  "main": [], "extra": [], "side": [], "goals": {}, "plans": []}, "unplaced": [], "doubts": []}'),
(2, 2, '2026-10-04T18:00:00+00:00', 'Deleted', 1, '{"document": {"version": 1, "name": "",
  "main": [], "extra": [], "side": [], "goals": {}, "plans": []}, "unplaced": [], "doubts": []}');
INSERT INTO collection VALUES ('binder.csv', 'Effect Veiler', 97268402, '', 2), ('binder.csv', 'Unheard Of', NULL, 'XXXX-EN001', 1);
