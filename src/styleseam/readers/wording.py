"""What the words of a single block show about it. Each test expects straight quotation marks."""

import re


def _title(names: str) -> re.Pattern[str]:
    """A line that holds only one of these names, perhaps numbered or followed by a colon."""
    return re.compile(rf"[\W_]{{0,8}}(?:[\dIVX]{{1,4}}[.)]? )?(?:{names})[\W_]{{0,4}}\Z", re.IGNORECASE)


CONTENTS_TITLE = _title(
    "(?:table of )?contents|list of (?:figures|tables|illustrations)|inhalt(?:sverzeichnis)?|sommaire"
    "|table des matières|índice|indice|contenidos?|sumário|inhoud(?:sopgave)?|содержание|оглавление"
    "|(?:فهرس |جدول |قائمة )?المحتويات|الفهرس|目 ?次|目录"
)
REFERENCES_TITLE = _title(
    "(?:list of |my |cited |selected |primary |secondary |annotated |online |web )?"
    "(?:refer[ae]nces?|bibliography|sources?|(?:works?|literature) (?:cited|consulted)|citations)"
    "(?: list| page| cited|(?: I)? used| consulted"
    "| (?:and|&) (?:notes|further reading|bibliography|references|sources))?(?: \\([\\w .]{2,16})?"
    "|notes and references|further reading|webography|literatur(?:verzeichnis)?"
    "|quellen(?:verzeichnis|angaben)?|(?:literatur|quellen)- und \\w+verzeichnis"
    "|bibliogra(?:ph|f)ie|références(?: bibliographiques)?|bibliograf[ií]a|obras citadas|fuentes"
    "|refer[eê]ncias(?: bibliográficas)?|bronnen"
    "|(?:список )?(?:использованн\\w+ )?(?:литератур[аы]|источник\\w+)(?: и литературы)?"
    "|библиографи(?:я|ческий список)|(?:قائمة )?(?:المراجع|المصادر)(?: والمراجع)?"
    "|(?:参考|引用|引用・参考)(?:文献|資料)(?:一覧|リスト)?"
)
NOTES_TITLE = _title(
    "(?:foot|end) ?notes|notes|anmerkungen|fußnoten|notas|примечания|сноски|الهوامش|الحواشي|脚注|注釈?"
)
APPENDIX_TITLE = re.compile(
    r"\W{0,8}(?:appendi(?:x|ces)|annexe?s?|anhang|anexos?|apéndice|приложение|(?:ال)?ملحق|付録)\b", re.I
)
CONTENTS_ENTRY = re.compile(r"(?:\. ?\. ?\. ?\.|……|····|____) ?(?:\d{1,4}|[ivxl]{1,6})\Z")
"""Leader dots and a page number."""
PAGE_NUMBER = re.compile(r"[ .](\d{1,4}|[ivxl]{1,6})\Z")
NOTE_START = re.compile(
    r"\[\^[^\]\s]{1,20}\]: |\[\d{1,3}\] ?[^\W\da-z]|[⁰¹²³⁴-⁹]{1,3} ?\w"
    r"|\d{1,3}\.? (?:Ibid\b|[A-Z][^.(]{3,120}\([A-Z][\w ]{1,30}: [^()]{1,60}, \d{4}\), \d)"
)
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?|tab(?:le|elle|leau|la|ela)?|chart|graph|diagram|exhibit|illustration|image|photo"
    r"|picture|plate|map|listing|scheme|abb(?:ildung)?|gráfico|рис(?:унок)?|таблица|(?:ال)?شكل|(?:ال)?جدول"
    r"|図|图|表)\.? ?\(?(?:[A-Z]?\d{1,3}(?:[.-]\d{1,3})*+[a-z]?|[IVX]{1,5}\b)\)?"
    r"(?![.:]? (?:shows|illustrates|presents|gives|lists)\b)"
    r"(?:\Z| ?[.:：|]| ?[-–—]+ | (?=[A-ZÀ-ÝА-Я][a-zß-ÿа-я ])|(?<=[図图表]\d) )"
    r"|(?:Source|Quelle|Fuente|Источник|المصدر|Photo credit|Image credit) ?: .{1,200}\Z"
)
TITLE_PAGE_CUE = re.compile(
    r"(?i:\b(?:name|student|candidate|course|class|module|instructor|teacher|tutor|professor|prof|supervisor"
    r"|lecturer|university|college|school|department|faculty|institute|semester|assignment|submitted|date"
    r"|word count|thesis|dissertation|universit[äéàa]\w*|universidad\w?|matrikelnummer|университет|кафедра"
    r"|выполнила?|جامعة|كلية|إعداد)\b)|大学|学部|学籍番号|氏名"
    r"|\A[Bb]y |\b(?:Dr|Mrs?|Ms)\b|\b[A-Z]{2,8}[ -]?\d{3,4}\b"
    r"|\A\D{0,12}(?:\d{1,2}\D{1,14}){0,2}(?:19|20)\d\d\Z|\b\d{1,2}/\d{1,2}/\d\d|\w@\w"
)
DECLARATION = re.compile(
    r"(?i)\bsubmitted\b.{0,120}\b(?:fulfill?ment of|(?:for|of) the (?:degree|award) of)\b"
    r"|\Akey ?words? ?:|all rights reserved"
    r"|\AI (?:hereby )?(?:declare|certify|confirm) that (?:this|the) (?:\w+ )?(?:work|essay|thesis|"
    r"dissertation|assignment|paper|report|submission)"
)
"""Set phrases of front matter, which are whole sentences and yet not the author's."""
WORD_COUNT = re.compile(r"(?i)\W?(?:(?:total )?word ?count\W+[\d,]+(?: words)?|[\d,]+ words)[)\]]?\Z")

_CODE = re.compile(
    r"(?:def \w+\(.*|class \w+[(:{].*|import [\w.]+(?: as \w+)?;?|from [\w.]+ import .*|#include ?[<\"].*"
    r"|(?:>>>|\$) [a-z].*|(?:if|elif|for|while|with) .*[(\[=_].*:|(?:else|try|finally):"
    r"|return [\w.]+(?:\W.*\w\W*)?(?<!\.)"
    r"|[a-z_][\w.\[\]]* ?(?:[-+*:]?=|<-) ?\S.*(?<![.?!])|[a-z_][\w.]*\(.*\);?"
    r"|.*\{|[\])}]+[;,]?|.*(?:\w\(.*\)| = .*);"
    r"|</?[a-z]\w*(?: [^<>]*)?>(?:.*>)?|SELECT .* FROM .*)\Z"
)
_RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[^\W\d_]{2,},? ){5}")

_YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?|n\. ?d\.|in press|forthcoming)"
_CAPITAL = "[A-ZÀ-ÞĀ-ŽА-Я]"
_NAME = rf"(?:(?:van|von|de[nrl]?|da|di|la|al|el)[ -]){{0,2}}{_CAPITAL}[\w'-]+"
_SURNAME = rf"{_NAME}(?: {_NAME})?"
_INITIALS = rf"{_CAPITAL}\.(?:[ -]?{_CAPITAL}\b\.?){{0,3}}"
_NUMBER = r"(?:\[\d{1,3}\] ?|\d{1,3}[.)] |[-•*] )"
_AUTHORS = rf"(?:[ ,;&.…]|and\b|et al|\([Ee]ds?\.?\)|{_NAME}|{_CAPITAL}\b){{0,120}}+"
_AUTHOR_DATE = re.compile(
    rf"{_NUMBER}?{_SURNAME},? {_INITIALS}{_AUTHORS}\(?{_YEAR}(?:, [\w ]{{3,16}})?(?:\)?[.,:] |\) (?![a-z]))"
    rf"|{_NUMBER}?{_NAME}(?:,? (?:{_NAME}|of|for|and|on|&)){{0,7}}\. \({_YEAR}(?:, [\w ]{{3,16}})?\)\. "
)
_AUTHOR_FIRST = re.compile(
    rf"{_NUMBER}?{_SURNAME}(?:, {_NAME}(?: {_NAME}| {_CAPITAL}\b)?|,? {_INITIALS}| [A-Z]{{1,3}})"
    rf"(?:[.,:]|(?<=\.) )|{_NUMBER}(?:{_INITIALS} {_NAME}|{_NAME}(?: {_NAME}){{0,2}}[.,])"
    rf"|\"[^\"]{{5,150}}\.\" [A-Z]"
)
_NAMES_END = re.compile(r'(?:(?! [a-z]+ [a-z]+ ).){3,200}?(?:[.:] |")')
"""The authors of an entry end with a stop or a title, before any run of ordinary words."""
_IMPRINT = re.compile(
    rf"[,.(] ?(?:\d{{1,2}} )?(?:[A-Z][a-z]{{2,8}}\.? (?:\d{{1,2}}, )?)?{_YEAR}"
    r"(?:\.?\Z|[;:] ?\d|\)[.:,]|[.,] (?:pp?\b|Print|Web|Vol|[СS]\.|[–—-] |\d))"
    r"|\bpp\. ?\d|\bvol\. ?\d|\bdoi\b|https?://\S+\Z|\bAccessed \w|\bRetrieved "
)
SOURCE_DETAIL = re.compile(rf"\b{_YEAR}|https?://|www\.|\bpp?\. ?\d|\bPress\b|ISBN|\d{{4}}")


def is_code(text: str) -> bool:
    return len(text) <= 200 and _CODE.match(text) is not None and not _RUN_OF_WORDS.search(text)


def is_reference(text: str) -> bool:
    """Whether this is an entry of a bibliography, even with no heading to say so."""
    if len(text) > 800:
        return False
    if _AUTHOR_DATE.match(text):
        return True
    named = _AUTHOR_FIRST.match(text) and _NAMES_END.match(text)
    return bool(named and _IMPRINT.search(text)) and _lower_case_share(text) < 0.6


def may_be_reference(text: str) -> bool:
    """Whether this could be an entry, given that it stands in a bibliography."""
    if len(text) <= 160 or is_reference(text) or (len(text) <= 500 and _IMPRINT.search(text[-60:])):
        return True
    detailed = SOURCE_DETAIL.search(text) is not None
    if text.lower() == text.upper():
        return detailed and len(text) <= 400
    return _lower_case_share(text) < (0.7 if detailed and len(text) <= 500 else 0.5)


def is_plain_sentence(text: str) -> bool:
    """Whether this reads as running prose, with nothing of a source about it."""
    whole = text.endswith(".") and text.count(" ") >= 6
    return whole and _lower_case_share(text) >= 0.75 and not SOURCE_DETAIL.search(text)


def _lower_case_share(text: str) -> float:
    """Near 0.9 in prose, and far lower among names, titles and numbers."""
    words = text.split()
    return sum(word[0].islower() for word in words) / len(words)
