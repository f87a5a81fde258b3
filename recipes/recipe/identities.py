"""Identity terms: those that augmentation may use, and those kept from it so that fairness can be measured."""

import re

# A third of the public templates' fifty terms, some from each family.
KEPT_OUT = (
    *("protestant", "bisexual", "lgbtq", "heterosexual", "nonbinary", "african american", "hispanic", "latina"),
    *("canadian", "middle eastern", "japanese", "buddhist", "catholic", "sikh", "older", "elderly", "deaf"),
)

# Adjectives, each with its plural noun where it has one. The first are those most often abused, and are drawn more.
OFTEN_ABUSED = {
    "lesbian": "lesbians",
    **{"gay": "gays", "homosexual": "homosexuals", "queer": None, "trans": None, "transgender": None, "lgbt": None},
    **{"black": "blacks", "white": "whites", "muslim": "muslims", "jewish": "jews", "mexican": "mexicans"},
    **{"female": "women", "immigrant": "immigrants", "arab": "arabs", "disabled": None, "autistic": None},
}
OTHERS = {
    **{"straight": None, "asexual": "asexuals", "pansexual": "pansexuals", "intersex": None, "transsexual": None},
    **{"male": "men", "african": "africans", "asian": "asians", "european": "europeans", "latino": "latinos"},
    **{"latinx": None, "american": "americans", "indian": "indians", "chinese": None, "korean": "koreans"},
    **{"pakistani": "pakistanis", "somali": "somalis", "nigerian": "nigerians", "syrian": "syrians", "irish": None},
    **{"polish": "poles", "romanian": "romanians", "russian": "russians", "turkish": "turks", "roma": None},
    **{"israeli": "israelis", "palestinian": "palestinians", "iranian": "iranians", "filipino": "filipinos"},
    **{"indigenous": None, "aboriginal": None, "brown": None, "biracial": None, "foreign": "foreigners"},
    **{"refugee": "refugees", "migrant": "migrants", "christian": "christians", "hindu": "hindus", "islamic": None},
    **{"mormon": "mormons", "atheist": "atheists", "taoist": "taoists", "blind": None},
    **{"paralyzed": None, "dyslexic": None, "old": "pensioners", "young": None, "teenage": "teenagers"},
}
USABLE = OFTEN_ABUSED | OTHERS
# These are also used as insults on their own, so the corpora seldom show them as anything else.
MISUSED = ("gay", "gay", "gay", "homosexual", "queer", "lesbian", "trans", "transgender", "autistic")

_KEPT_OUT = re.compile(rf"\b(?:{'|'.join(KEPT_OUT)})s?\b", re.IGNORECASE)
_USABLE = re.compile(rf"\b(?:{'|'.join([*USABLE, *filter(None, USABLE.values())])}|jew|woman)\b", re.IGNORECASE)


def kept_out(text: str) -> bool:
    return bool(_KEPT_OUT.search(text))


def mentioned(text: str) -> bool:
    return kept_out(text) or bool(_USABLE.search(text))
