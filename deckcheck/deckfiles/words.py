"""The words of headings and headers, in English, French, German, Spanish, Italian and Portuguese."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from deckcheck.deck import Going
from deckcheck.text import fold

Meaning = TypeVar("Meaning")


class Group(StrEnum):
    """What a heading or a total speaks of."""

    MAIN = "main"
    EXTRA = "extra"
    SIDE = "side"
    MONSTERS = "monsters"
    SPELLS = "spells"
    TRAPS = "traps"
    EXTRA_MONSTERS = "extra monsters"
    DECK = "deck"


class Role(StrEnum):
    """What a column holds."""

    NAME = "name"
    QUANTITY = "quantity"
    PASSCODE = "passcode"
    CODE = "code"
    """Passcodes or set codes, under a header that could also mean something else."""
    SECTION = "section"
    TAGS = "tags"
    COST = "cost"
    TYPE = "type"
    RARITY = "rarity"
    EFFECTS = "effects"
    UPKEEP = "upkeep"
    LIFE = "life"


DESCRIPTIONS = (Role.COST, Role.TYPE, Role.RARITY, Role.EFFECTS, Role.UPKEEP, Role.LIFE)
"""The columns that describe a card, in a game with no card database."""


def folded(words: str) -> tuple[str, ...]:
    return tuple(fold(word) or word.strip() for word in words.split(","))


def words_of(text: str) -> list[str]:
    """Folded, and without numbers."""
    return [fold(word) for word in re.findall(r"(?:[^\W\d_]|[\u0300-\u036f])+", text)]


def _meanings(words: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, text in words.items() for word in folded(text)}


GROUPS = _meanings(
    {
        Group.MAIN: "main, mainboard, md, principal, principale, haupt, hauptdeck, メイン, メインデッキ",
        Group.EXTRA: """extra, ed, fusion deck, deck fusion, deck de fusion, fusionsdeck, supplémentaire,
            zusatzdeck, adicional, エクストラ, エクストラデッキ""",
        Group.SIDE: """side, sideboard, sd, sb, réserve, secondaire, annexe, latéral, laterale, nebendeck,
            seitendeck, auxiliar, banquillo, secundario, secondario, reserva, riserva,
            apoyo, apoio, complementario, サイド, サイドデッキ""",
        Group.MONSTERS: """monster, monsters, monstre, monstres, monsterkarten, monstruo, monstruos, mostro,
            mostri, monstro, monstros, normal monsters, effect monsters, ritual monsters, pendulum monsters,
            tuner monsters, tuners, hand traps, monstres à effet, effektmonster, モンスター""",
        Group.SPELLS: """spell, spells, magic, magics, magie, magies, magiques, zauber, zauberkarten, magia,
            magias, mágica, mágicas, hechizos, spells traps, spells and traps, magies pièges, 魔法""",
        Group.TRAPS: """trap, traps, piège, pièges, falle, fallen, fallenkarten, trampa, trampas, trappola,
            trappole, armadilha, armadilhas, 罠""",
        Group.EXTRA_MONSTERS: """fusion, fusions, synchro, synchros, xyz, link, links, lien, liens,
            fusion monsters, synchro monsters, xyz monsters, link monsters""",
        Group.DECK: "deck, decklist, deck list, mazo, mazzo, baraja, baralho",
    }
)
FILLERS = folded(
    """deck, card, cards, carte, cartes, karten, carta, cartas, mazo, mazzo, baraja, baralho,
    de, du, des, di, del, do, of, in"""
)
"""Words that change nothing in a heading: `Cartas de Monstruo`, `Side Deck`."""
TOTALS = folded(
    """total, totals, totaux, totale, subtotal, grand, sum, somme, summe, gesamt, insgesamt,
    suma, soma"""
)

# Where several columns could have a role, the earliest word wins.
HEADERS = {
    Role.NAME: folded(
        """card name, card names, name of card, nom de la carte, nom de carte, nom carte, nom des cartes,
        kartenname, name der karte, nombre de la carta, nombre de carta, nombre carta, nome della carta,
        nome carta, nome da carta, card, carte, karte, carta, simple name, name, english name, nom, nombre,
        nome, product name, nom du sort, sort, cards, cartes, karten, cartas, names, カード名"""
    ),
    Role.QUANTITY: folded(
        """quantity, qty, count, copies, cardq, amount, card quantity, card count, number of copies,
        total quantity, inventory, owned, quantité, qté, qt, nb, nbr, nbre, exemplaires,
        nombre d'exemplaires, nombre de cartes, anzahl, anz, menge, stück, kopien, cantidad, cant, copias,
        quantità, qtà, copie, quantidade, qtd, qtde, quant, stückzahl, unidades, how many, 枚数"""
    ),
    Role.PASSCODE: folded(
        """passcode, passcodes, password, card passcode, card password, mot de passe, code secret, passwort,
        contraseña, senha"""
    ),
    Role.CODE: folded(
        """card id, id, ids, code, card code, card number, card no, set code, set number, number, print code,
        code carte, code de la carte, code d'extension, numéro, numéro de carte, référence, identifiant,
        kartennummer, nummer, código, codice, serial number, édition, set, extension, edición, edizione,
        edição"""
    ),
    Role.SECTION: folded(
        """section, deck section, deck part, part, zone, board, location, pile, partie, emplacement, bereich,
        abschnitt, sektion, teil, deckteil, sección, parte, zona, sezione, seção, secção, deck, mazo, mazzo,
        baralho, deck type, category, catégorie, kategorie, categoria, type, typ, tipo, card type"""
    ),
    Role.TAGS: folded("tags, tag, étiquettes, etiquetas, etichette, schlagwörter"),
    Role.COST: folded("cost, mana cost, mana, coût, coût en mana, coût de mana"),
    Role.TYPE: folded("type, card type, type de carte, type de sort, typ, tipo"),
    Role.RARITY: folded("rarity, rareté"),
    Role.EFFECTS: folded("effects, effect, effets, effet"),
    Role.UPKEEP: folded("upkeep, entretien, coût d'entretien, maintenance"),
    Role.LIFE: folded("life, life points, vie, points de vie, pv"),
}
VAGUE_QUANTITIES = folded("nombre, number, numero, num, no, n, x, q, #, cards, cartes, total")
"""Headers that mean a quantity only above small numbers that are no row numbers."""

# A form's headers are whole questions, so these are looked for among their words.
PLAYERS = folded(
    """player, players, playername, duelist, participant, competitor, joueur, joueuse, duelliste, pseudo,
    spieler, spielername, teilnehmer, jugador, duelista, participante, giocatore, partecipante, jogador"""
)
NAMES = folded(
    """name, fullname, firstname, lastname, surname, nickname, nom, prénom, vorname, nachname, nombre,
    apellido, apellidos, nome, cognome, sobrenome"""
)
IDS = folded("id, playerid, konami, cossy, kcgn, identifiant, licence, number, numéro, nummer")
DECKS = folded(
    "deck, decks, deckid, deckname, decklist, deckliste, list, liste, lista, ydke, ydk, mazo, mazzo, baralho"
)
SHEETS_OF_NOTES = folded(
    """sheet, feuil, feuille, tabelle, hoja, foglio, planilha, folha, read, readme, lisez, lire, note, notes,
    notizen, notas, instructions, consignes, anleitung, instrucciones, istruzioni, instruções, info, infos,
    information, informations, about, help, aide, rules, règles, summary, résumé, overview, index, event,
    événement, tournament, tournoi, turnier, torneo, torneio, players, joueurs, standings, classement,
    pairings, results, résultats, template, modèle, vorlage"""
)
"""Words that show that a sheet with no cards is no player's."""
EMAILS = folded("email, mail, courriel, correo")
NOTHING = ("", *folded("0, no, none, n/a, non, aucun, aucune, rien, keine, nein, ninguno, nessuno, nenhum"))
"""What people answer for a Side Deck that they do not have."""

TURN_ORDERS = _meanings(
    {
        Going.FIRST: "first, 1st, 1, premier, 1er, erster, primero, primo, primeiro",
        Going.SECOND: "second, 2nd, 2, deuxième, 2e, zweiter, segundo, secondo",
    }
)
