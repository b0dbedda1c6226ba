"""The words around a list, in English, French, German, Spanish, Italian and Portuguese.

Words only ever support the catalog's evidence: one that is missing here leaves a doubt, not a wrong deck.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from deckcheck.core.deck import Going, Section
from deckcheck.core.text import fold

Meaning = TypeVar("Meaning")

_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{3})")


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
    ASIDE = "aside"
    """Cards that are not played: a maybeboard, a wish list, a collection."""
    PLAN = "plan"
    """The cards that go in and out between duels."""

    @property
    def section(self) -> Section | None:
        return _SECTIONS.get(self)


_SECTIONS = {Group.MAIN: Section.MAIN, Group.EXTRA: Section.EXTRA, Group.SIDE: Section.SIDE}


class Header(StrEnum):
    """What a column's header says that it holds."""

    NAME = "name"
    QUANTITY = "quantity"
    OWNED = "owned"
    """The quantity of a collection, and of a deck only if it has no other."""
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
    DETAIL = "detail"
    """A figure or a text about the card, which is no count and may name other cards."""
    NOTES = "notes"


DESCRIPTIONS = (Header.COST, Header.TYPE, Header.RARITY, Header.EFFECTS, Header.UPKEEP, Header.LIFE)
"""The columns that describe a card, in a game with no card database."""


def folded(words: str) -> tuple[str, ...]:
    return tuple(fold(word) or word.strip() for word in words.split(","))


def _any_of(words: str) -> frozenset[str]:
    return frozenset(folded(words))


def words_of(text: str) -> tuple[str, ...]:
    """Folded, and without numbers. `playerName` is two."""
    return _words_of(text[:2000])


@lru_cache(maxsize=8192)
def _words_of(text: str) -> tuple[str, ...]:
    return tuple(map(fold, _WORD.findall(_CAMEL.sub(" ", text))))


def says(text: str, phrases: frozenset[str]) -> bool:
    """Whether any one, two or three words running are among the phrases."""
    words = words_of(text)
    return any("".join(words[at : at + size]) in phrases for at in range(len(words)) for size in (1, 2, 3))


def _meanings(words: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, text in words.items() for word in folded(text)}


GROUPS = _meanings(
    {
        Group.MAIN: """main, mainboard, md, principal, principale, haupt, hauptdeck, メイン, メインデッキ,
            主卡组, talia główna, hoofddeck, основная колода, мейн, 메인, 메인 덱""",
        Group.EXTRA: """extra, extraboard, ed, xtra, fusion deck, deck fusion, deck de fusion,
            fusionsdeck, supplémentaire, zusatzdeck, adicional, talia dodatkowa, エクストラ,
            エクストラデッキ, 额外卡组, экстра, 엑스트라, 엑스트라 덱""",
        Group.SIDE: """side, sides, sideboard, sideboarding, sd, sb, siding, sided, réserve, reserves,
            secondaire, annexe, latéral, laterale, nebendeck, seitendeck, ersatzdeck, auxiliar, banquillo,
            secundario, secondario, reserva, riserva, apoyo, apoio, complementario, talia poboczna,
            サイド, サイドデッキ, 副卡组, zijdeck, сайд, 사이드, 사이드 덱""",
        Group.MONSTERS: """monster, monsters, monstre, monstres, monsterkarten, monstruo, monstruos, mostro,
            mostri, monstro, monstros, mons, effektmonster, モンスター""",
        Group.SPELLS: """spell, spells, magic, magics, magie, magies, magiques, zauber, zauberkarten, magia,
            magias, mágica, mágicas, hechizos, 魔法""",
        Group.TRAPS: """trap, traps, piège, pièges, falle, fallen, fallenkarten, trampa, trampas, trappola,
            trappole, armadilha, armadilhas, 罠""",
        Group.EXTRA_MONSTERS: """fusion, fusions, fusione, fusioni, fusiones, fusão, synchro, synchros,
            sincronía, sincro, xyz, xyzs, link, links, lien, liens, enlace""",
        Group.DECK: "deck, decklist, deck list, deckliste, mazo, mazzo, baraja, baralho",
    }
)
ASIDES = _any_of(
    """maybe, maybes, maybeboard, considering, considered, considerations, consider, thinking, wishlist,
    wish list, wants, to buy, shopping, cut, cuts, removed, dropped, spares, spare, ideas, candidates,
    alternatives, not playing, not played, not in deck, not in the, not registered, not included, not part,
    unused, left out, to test, to try, collection, inventory, binder, for trade, trades, tokens, token,
    banlist, ban list, forbidden, banned, old list, old version, previous, lookup, database,
    do not use, outdated, ne pas utiliser, ancienne version, ideal hand, ideal opening,
    borrow, still need, test hands, combos, related, trending, popular, best sellers, emprunter,
    peut-être, à tester, à acheter, idées, envisagées, en réflexion, retirées, non jouées, pas jouées,
    hors deck, inventaire, classeur, jetons, interdites, ancienne liste,
    vielleicht, wunschliste, ideen, sammlung, nicht im deck, verboten, spielmarken,
    quizás, tal vez, posibles, colección, prohibidas, forse, collezione, talvez, coleção"""
)
PLANS = _any_of(
    """side plan, side plans, siding plan, siding plans, side guide, siding guide, sideboard guide,
    sideboard plan, side deck plan, side deck guide, siding pattern, siding patterns, side pattern,
    sideboarding, side in, side out, plan de side, plans de side, plan de réserve, matchups, match ups"""
)
SWAPS = _any_of("in, out, entre, entrent, sort, sortent, entrée, sortie, rein, raus, entra, sale, esce, sai")
CONTINUED = _any_of("continued, cont, suite")
FILLERS = CONTINUED | _any_of(
    """deck, card, cards, carte, cartes, karten, carta, cartas, mazo, mazzo, baraja, baralho,
    de, du, des, di, del, do, da, of, in, à, my, mon, mes, mein, mi, mio, meu, the, le, la, les, el, il,
    and, et, und, y, e, en, your, votre, vos, ton, list, liste, lista, board, max, maximum, min, minimum, up,
    to, optional, normal, normaux, effect, effet, ritual, rituel, pendulum, pendule,
    tuner, flip, field, continuous, quick, play, equip, counter"""
)
"""Words that change nothing in a heading: `Cartas de Monstruo`, `Side Deck (max 15)`."""
TOTALS = _any_of(
    """total, totals, totaux, totale, subtotal, sous, grand, sum, somme, summe, gesamt, insgesamt, suma, soma,
    count, size, taille, number, nombre, nb, anzahl"""
)
CATEGORIES = _any_of(
    """hand traps, handtraps, hand trap, handtrap, engine, engines, non engine, starters, starter, extenders,
    extender, bricks, garnets, staples, staple, techs, tech, breakers, board breakers, floodgates, backrow,
    core, package, searchers, draw, consistency, removal, bosses, boss, tuners, combo, going first,
    going second, generic, utility, other, others, misc, flex, interruptions, skill, skills, moteur, autres,
    level, rank, niveau, divers, sonstige, otros, altri, outros"""
)
"""What players call the parts of a section."""
MATCHUPS = _any_of("vs, versus, against, contre, gegen, contra, contro")

HEADERS = {
    Header.NAME: folded(
        """card name, card names, name of card, nom de la carte, nom de carte, nom carte, nom des cartes,
        kartenname, name der karte, nombre de la carta, nombre de carta, nombre carta, nome della carta,
        nome carta, nome da carta, card, carte, karte, carta, simple name, name, english name, nom, nombre,
        nome, product name, nom du sort, sort, cards, cartes, karten, cartas, names, カード名"""
    ),
    Header.QUANTITY: folded(
        """in deck, played, quantity, qty, count, copies, cardq, amount, card quantity, card count,
        number of copies, total quantity, quantité, qté, qt, nb, nbr, nbre, exemplaires,
        nombre d'exemplaires, nombre de cartes, anzahl, anz, menge, stück, kopien, cantidad, cant, copias,
        quantità, qtà, copie, quantidade, qtd, qtde, quant, stückzahl, unidades, how many, 枚数,
        playing, final, soll, llevo, juego, joué, joués, jouées, im deck, en el mazo, nel mazzo, no deck"""
    ),
    Header.OWNED: folded(
        """inventory, owned, own, have, stock, in stock, collection, possédé, possédés, possédées, besitz,
        ist, habe, vorhanden, tengo, possedute, tenho"""
    ),
    Header.PASSCODE: folded(
        """passcode, passcodes, password, card passcode, card password, mot de passe, code secret, passwort,
        contraseña, senha"""
    ),
    Header.CODE: folded(
        """card id, id, ids, code, card code, card number, card no, set code, set number, number, print code,
        code carte, code de la carte, code d'extension, numéro, numéro de carte, référence, identifiant,
        kartennummer, nummer, código, codice, serial number"""
    ),
    Header.SECTION: folded(
        """section, deck section, deck part, part, zone, board, location, pile, partie, emplacement, bereich,
        abschnitt, sektion, teil, deckteil, sección, parte, zona, sezione, seção, secção"""
    ),
    Header.TAGS: folded("tags, tag, étiquettes, etiquetas, etichette, schlagwörter"),
    Header.COST: folded("cost, mana cost, mana, coût, coût en mana, coût de mana"),
    Header.TYPE: folded("type, card type, type de carte, type de sort, typ, tipo"),
    Header.RARITY: folded("rarity, rareté"),
    Header.EFFECTS: folded("effects, effect, effets, effet"),
    Header.UPKEEP: folded("upkeep, entretien, coût d'entretien, maintenance"),
    Header.LIFE: folded("life, life points, vie, points de vie, pv"),
    Header.DETAIL: folded(
        """level, lv, lvl, rank, rating, scale, stars, atk, def, attribute, race, points, pts, limit, status,
        price, prices, value, eur, usd, missing, buy, trade, priority, score, tier, row, line, allowed,
        index, text, desc, description, archetype, set, edition, extension, expansion, condition, language,
        searches, replaces, budget, targets, materials, image, url, niveau, rang, limite, statut, prix,
        valeur, autorisé, manquant, manquantes, acheter, texte, langue, état, stufe, preis, fehlt, fehlen,
        faltan, faltam, mancanti, nivel, precio, edición, livello, prezzo, edizione, preço, edição"""
    ),
    Header.NOTES: folded(
        """notes, note, comments, comment, remarks, remark, why, role, usage, commentaire, commentaires,
        remarque, remarques, notizen, notiz, kommentar, bemerkung, bemerkungen, anmerkungen, notas,
        comentarios, observaciones, commenti, observações, questions, message, anything else, feedback"""
    ),
}
NEEDS = _any_of("need, needed, needs, required, besoin, requis, benötigt, necesito")
"""Headers of the copies in the deck if every card has some, and else of those still to be found."""
VAGUE_QUANTITIES = _any_of("nombre, number, numero, num, no, n, x, q, #, cards, cartes, total")
"""Headers that mean a quantity only above small numbers that are no row numbers."""
NUMBERS = _meanings(
    {
        1: """one, un, une, een, ein, eine, einen, eins, uno, una, um, uma, single, singles, singleton,
            singletons, once, einmal, einfach""",
        2: """two, deux, zwei, dos, due, dois, duas, twee, double, doubles, pair, pairs, twice, couple, paire,
            paires, zweimal, doppelt, doble, doppio, doppia, duplo""",
        3: """three, trois, drei, tres, tre, drie, playset, playsets, triple, triples, thrice, dreimal,
            dreifach, triplo, tripla""",
        4: "four, quatre, vier, cuatro, quattro, quatro, quadruple, viermal",
    }
)
COUNTING = _any_of(
    """x, n, copy, copies, copie, copia, copias, of, ofs, off, times, each, all, both, a, an, at, in, full,
    run, running, play, playing, played, i, qty, quantity, count, amount, pc, pcs, piece, pieces, unit, units,
    fois, exemplaire, exemplaires, ex, en, de, d, qté, quantité, chacun, chacune, chaque, joué, jouée, jouées,
    mal, je, jeweils, fach, von, kopie, kopien, stück, stk, st, anzahl, exemplar, exemplare, vez, veces,
    vezes, ud, uds, u, un, und, unid, unidad, unidades, unidade, cada, cantidad, qtd, quantidade, volta,
    volte, par, pz, pezzi, di, per, por, keer, stuks, szt, ks, db, kpl, 枚"""
)
"""What may stand around a number of copies: `en 3 exemplaires`, `a pair of`, `3 un.`"""
LIMITS = _any_of("unlimited, semi, limited, illimitées, limitées, limitée")
EXAMPLES = _any_of(
    "e g, example, examples, sample, exemple, par ex, z b, beispiel, bsp, ejemplo, p ej, esempio, exemplo"
)
_SHORT_EXAMPLE = re.compile(r"(?<!\d )\b(?:ex|es|ej)\.? ?:", re.IGNORECASE)


def gives_an_example(text: str) -> bool:
    """`ex :` is one, and `3 ex.` is a count."""
    return says(text, EXAMPLES) or _SHORT_EXAMPLE.search(text) is not None


TICKS = _any_of("x, y, yes, true, oui, vrai, ja, wahr, sí, sim, vero, ✓, ✔, ☑, ✅, ☒, ●")
NOTHING = _any_of(
    """0, no, none, n/a, nil, nothing, empty, false, non, faux, aucun, aucune, rien, vide, néant, keine, kein,
    nein, leer, falsch, ninguno, ninguna, vacío, nessuno, nessuna, nenhum, nenhuma, não, falso"""
) | {""}
"""What people write for a Side Deck that they do not have, or a box that they do not tick."""
LEFT_OUT = _any_of(
    "out, cut, removed, dropped, maybe, testing, no, false, non, faux, retiré, retirée, nein, falsch, raus"
)
"""Beside a card, these may say that it is not played."""
PLAYED = _any_of(
    """use, used, using, play, played, playing, include, included, in, active, keep, final, joué, jouée,
    inclus, garder, dabei, aktiv"""
)
WITHOUT = _any_of(
    "no, none, without, empty, dont, don t, pas de, sans, aucun, kein, keine, ohne, sin, senza, sem"
)

# A form's headers are whole questions, so these are looked for among their words.
PLAYERS = _any_of(
    """player, players, playername, duelist, participant, competitor, joueur, joueuse, duelliste, pseudo,
    spieler, spielername, teilnehmer, jugador, duelista, participante, giocatore, partecipante, jogador"""
)
NAMES = _any_of(
    """name, fullname, firstname, lastname, surname, nickname, username, names, nom, prénom, vorname,
    nachname, nombre, apellido, apellidos, nome, cognome, sobrenome"""
)
PLAYER_IDS = _any_of("playerid, konami, cossy, kcgn, game id, identifiant, licence")
IDS = PLAYER_IDS | _any_of("id, number, numéro, nummer")
EMAILS = _any_of("email, mail, courriel, correo")
DECKS = _any_of(
    "deck, decks, deckid, deckname, decklist, deckliste, list, liste, lista, ydke, ydk, mazo, mazzo, baralho"
)
TITLES = _any_of(
    """deck name, deckname, name of deck, name of your, nom du deck, nom de votre, nom de ton, name des decks,
    nombre del mazo, nome del mazzo, nome do deck, archetype, archétype, title, titre, subject, objet,
    betreff, asunto, oggetto, assunto, cover, favourite, favorite, préférée, lieblingskarte, favorita,
    preferita, theme, thème, created by, create by, source"""
)
"""What may well be named after a card."""
BELONGINGS = _any_of("deck, mazo, mazzo, sleeves, protège-cartes, hüllen, tapis, playmat, mat, team, équipe")
"""So may these, in a field of their own: `Sleeves: Dragon Shield`."""
SHEETS_OF_NOTES = _any_of(
    """sheet, feuil, feuille, tabelle, hoja, foglio, planilha, folha, read, readme, lisez, lire, note, notes,
    notizen, notas, instructions, consignes, anleitung, instrucciones, istruzioni, instruções, info, infos,
    information, informations, about, help, aide, rules, règles, summary, résumé, overview, index, event,
    événement, tournament, tournoi, turnier, torneo, torneio, players, joueurs, standings, classement,
    pairings, results, résultats, template, modèle, vorlage, stats, data, données, lists, listes"""
)
"""Words that show that a sheet is named after no player."""

CHAT = _any_of(
    """hi, hello, hey, dear, thanks, thank, thx, cheers, regards, best, sincerely, please, sorry, sent, wrote,
    see you, good luck, good morning, good evening, here, heres, ok, okay, lol, edited, forwarded, hr,
    hrs, hours ago, days ago, min ago, comments, page, bonjour, bonsoir, salut, coucou, merci,
    cordialement, amicalement, bisous, voici, voilà, envoyé, écrit, bonne journée, bonne soirée,
    à samedi, à demain, hallo, moin, danke, grüße, gruß, gesendet, lg, mfg, hola, gracias, saludos,
    enviado, ciao, grazie, saluti, inviato, olá, obrigado, obrigada, abraço"""
)
"""Greetings, and what programs put around a message."""
RARITIES = _any_of(
    "common, rare, super, ultra, secret, ultimate, starlight, qcr, qcsr, ur, sr, scr, foil, commune, secrète"
)
PRINTINGS = RARITIES | _any_of(
    """ghost, collector, collectors, s, quarter, century, prismatic, platinum, gold, st, nd, first, edition,
    ed, unlimited, limited, semi, forbidden, nm, near, mint, lp, mp, ex, en, fr, de, it, alt, art, proxy,
    eur, usd, pts, points, each, lv, level, atk, def"""
)
"""What shops and players put after a name, with nothing between."""
SETS = _any_of("legend of, legendary, structure deck, starter deck, pack, tin, collection, edition, box")
"""Words in the names of sets, some of which are named after a card."""
EVERYDAY = _any_of(
    """alert, attention, backfire, bat, blocker, branch, contact, contain, copycat, cracking, decoy, discord,
    division, emergency, exchange, fine, forest, gamble, honest, inspection, mistake, mountain, multiply,
    next, oil, oops, promotion, question, reasoning, reboot, recall, recycle, reload, rescue, return, scanner,
    shift, spring, storm, summer, supply, surface, toll, tuning, unity, unknown, beatdown, underdog, greed,
    checkmate, eva, athena, victoria, trent, merlin, avalon, ante, lily, wolf, bandit, grit, gust, reinforce,
    juge, erreur, retour, rappel, double, été, urgence, échange, alliance, animation, transfert, printemps,
    oups, amende, renforts, tels, frage, kontakt, fehler, turn, tester, sommer, einheit, verbot, berg, wald,
    error, juez, jueza, full, pregunta, contacto, cambio, unidad, reservas, verano, trio, domanda, contatto,
    estate, unità, pergunta, contato, erro, regular, troca, unidade, last turn, side effects, one day"""
)
"""Names of cards that are also ordinary words. In a sentence, or as a label, they name no card."""
OPPONENTS = _any_of(
    """vs, versus, against, stops, negates, beats, counters, hits, outs, instead of, over, not, no, without,
    replaces, was, used to be, searches, through, contre, face à, annule, bloque, au lieu de, pas de,
    sans, remplace, gegen, statt, ohne, contra, contro, en vez de, invece di"""
)
"""Just before a card's name, these say that it is not one more card of the deck."""
REASONS = _any_of(
    """for, because, because of, out to, answer to, answers, stop, hit, with, into, pour, à cause de, avec,
    für, wegen, para, por, per"""
)
"""After a card of the list, these bring in the card that it is played for."""
CHANGES = _any_of(
    """add, adding, added, also, another, more, plus, forgot, remove, removed, replace, replaced, swap,
    change, changed, instead, cut, drop, actually, correction, edit, oops, make, meant, only, ajoute, ajouter,
    ajoutez, aussi, oublié, retire, retirer, retirez, enlève, enlever, enlevez, remplace, remplacer,
    remplacez, finalement, noch, vergessen, ersetzen, streichen, añadir, quitar, cambiar, aggiungi, togli"""
)
"""With a card's name, these make a note an amendment to the list."""

TURN_ORDERS = _meanings(
    {
        Going.FIRST: "first, 1st, 1, premier, 1er, erster, primero, primo, primeiro",
        Going.SECOND: "second, 2nd, 2, deuxième, 2e, zweiter, segundo, secondo",
    }
)
