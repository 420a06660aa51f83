"""The game's vocabulary as small numbers. Every name here suits both themes."""

from typing import Final

# Actions. The first three are the ways to travel.
BIKE: Final = 0
TRANSPORT: Final = 1
HITCHHIKE: Final = 2
TASTE: Final = 3
BUY: Final = 4
CHEESE: Final = 5
EXCHANGE: Final = 6
ACTIONS: Final = ("bike", "public-transport", "hitchhike", "taste", "buy", "cheese", "exchange")

SORTS: Final = ("abbey", "pale", "brown", "dark")
SORT_NAMES: Final = ("Trappist", "blonde", "brown", "stout")
REGIONS: Final = ("Brussels", "Flanders", "Wallonia")
HOME: Final = 0  # the first place in the sheet

# A racer's rules are a list of numbers, to which cards add. These say where each is.
TIME: Final = 0  # plus an action
BANNED: Final = 6  # plus an action
NO_TASTING: Final = BANNED + TASTE
HELD_UP: Final = 12  # plus an action: the part of its time that is a card's delay
SORT_POINTS: Final = 18  # plus a sort
BIKE_LIMIT: Final = 22
DELAY_FACES: Final = 23
DELAY_TIME: Final = 24
LIFT_FACES: Final = 25
WAIT_TIME: Final = 26
TASTE_LEVEL: Final = 27
CHEESE_LEVEL: Final = 28
BUY_LIMIT: Final = 29
CAPACITY: Final = 30
NIGHT: Final = 31
LATE_START: Final = 32
VISIT_POINTS: Final = 33
FIRST_POINTS: Final = 34
TASTE_POINTS: Final = 35
CHEESE_POINTS: Final = 36
MEETING_POINTS: Final = 37
OBJECTIVE_POINTS: Final = 38
CHEESE_ANYWHERE: Final = 39
RULES: Final = 40

# By its name in a sheet: a rule's place, and 1 if more is better for the racer or -1 if worse.
ADJUSTABLE: Final = {
    "bike time": (TIME + BIKE, -1),
    "transport time": (TIME + TRANSPORT, -1),
    "hitchhike time": (TIME + HITCHHIKE, -1),
    "taste time": (TIME + TASTE, -1),
    "buy time": (TIME + BUY, -1),
    "cheese time": (TIME + CHEESE, -1),
    "abbey points": (SORT_POINTS, 1),
    "pale points": (SORT_POINTS + 1, 1),
    "brown points": (SORT_POINTS + 2, 1),
    "dark points": (SORT_POINTS + 3, 1),
    "bike limit": (BIKE_LIMIT, 1),
    "delay faces": (DELAY_FACES, -1),
    "delay time": (DELAY_TIME, -1),
    "lift faces": (LIFT_FACES, 1),
    "wait time": (WAIT_TIME, -1),
    "taste level": (TASTE_LEVEL, -1),
    "cheese level": (CHEESE_LEVEL, -1),
    "buy limit": (BUY_LIMIT, 1),
    "backpack": (CAPACITY, 1),
    "night": (NIGHT, 1),
    "late start": (LATE_START, -1),
    "visit points": (VISIT_POINTS, 1),
    "first points": (FIRST_POINTS, 1),
    "taste points": (TASTE_POINTS, 1),
    "cheese points": (CHEESE_POINTS, 1),
    "meeting points": (MEETING_POINTS, 1),
    "objective points": (OBJECTIVE_POINTS, 1),
}

# A racer's tallies, which objectives and characters ask about.
TRIPS: Final = 0  # plus a way to travel
TASTINGS: Final = 3
TASTED: Final = 4  # plus a sort
LOAD: Final = 8
CARRIED: Final = 9  # plus a sort
VISITS: Final = 13
SORT_VISITS: Final = 14  # plus a sort
REGION_VISITS: Final = 18  # plus a region
FIRSTS: Final = 21
CHEESES: Final = 22
MEETINGS: Final = 23
CLAIMED: Final = 24
# In that order: each tally's name in a sheet, and how it reads on a card.
TALLIES: Final = {
    "rides": "bike rides",
    "journeys": "journeys by public transport",
    "lifts": "lifts",
    "tastings": "beers tasted",
    **{f"{SORTS[at]} tastings": f"{SORT_NAMES[at]} beers tasted" for at in range(4)},
    "carried": "beers in the backpack",
    **{f"{SORTS[at]} carried": f"{SORT_NAMES[at]} beers in the backpack" for at in range(4)},
    "visits": "breweries visited",
    **{f"{SORTS[at]} visits": f"{SORT_NAMES[at]} breweries visited" for at in range(4)},
    **{f"{region} visits": f"breweries visited in {region}" for region in REGIONS},
    "firsts": "breweries reached first",
    "cheeses": "cheeses",
    "meetings": "meetings with rivals",
    "objectives": "objectives won",
}

# Where points come from.
FOR_VISITS: Final = 0
FOR_FIRSTS: Final = 1
FOR_TASTINGS: Final = 2
FOR_VARIETY: Final = 3
FOR_CHEESE: Final = 4
FOR_BACKPACK: Final = 5
FOR_MEETINGS: Final = 6
FOR_OBJECTIVES: Final = 7
FOR_CARDS: Final = 8
FOR_CHARACTER: Final = 9
FOR_PENALTIES: Final = 10
SOURCES: Final = (
    "visits", "firsts", "tastings", "variety", "cheese", "backpack", "meetings", "objectives",
    "cards", "character", "penalties",
)  # fmt: skip

# Phases: what the seat to move is deciding.
CHARACTER: Final = "character"
DRAFT: Final = "draft"
START: Final = "start"
ACT: Final = "act"
WINDOW: Final = "window"
ABOARD: Final = "aboard"
PARTNER: Final = "partner"
SWAP: Final = "exchange"
