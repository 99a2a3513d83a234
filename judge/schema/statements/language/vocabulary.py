"""The words that mean something to the reader: one table of phrases and one of cues for each language."""

import functools
import re
from enum import Enum, auto


class Sense(Enum):
    """What a piece of a sentence stands for. Where phrases overlap, the earlier sense wins."""

    DECIMALS = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    BELOW = auto()
    ABOVE = auto()
    UNEQUAL = auto()
    EQUAL = auto()
    OR_LESS = auto()
    OR_MORE = auto()
    """These two follow their number."""
    BITS = auto()
    CASES = auto()
    ABSOLUTE = auto()
    LENGTH_AFTER = auto()
    LENGTH = auto()
    SUM_AFTER = auto()
    SUM = auto()
    UNSIGNED = auto()
    POSITIVE = auto()
    FILLER = auto()
    """Left out of the sentence."""
    REALS = auto()
    INTEGERS = auto()
    STRINGS = auto()
    LETTERS = auto()
    VALUES = auto()
    LINES = auto()
    NEXT = auto()
    THEN = auto()
    NTH = auto()
    EACH = auto()
    BETWEEN = auto()
    TO = auto()
    AND = auto()
    OR = auto()
    # These are no phrases of a language.
    NUMBER = auto()
    SYMBOL = auto()
    SIGN = auto()
    TERM = auto()
    COMMA = auto()
    DOTS = auto()
    OPEN = auto()
    CLOSE = auto()
    WORD = auto()


class Cue(Enum):
    """What a sentence is about."""

    GUARANTEE = auto()
    RESTRICTION = auto()
    """It may restrict the input."""
    EXPLANATION = auto()
    """It may only tell what the input means, or how it is laid out."""
    ASIDE = auto()
    READING = auto()
    """It tells of the input, in a statement that has no Input section."""
    WISH = auto()
    """It tells what is asked for, and not what is given."""
    WORDS = auto()
    """Several of them."""
    EACH_CASE = auto()
    INEXPRESSIBLE = auto()
    """No kind of value states it."""
    SAME_LENGTH = auto()
    FIRST_LETTERS = auto()
    REPETITION = auto()
    TEXT = auto()
    """It may hold spaces."""
    AS_ABOVE = auto()
    NUMBERING = auto()
    NO_TWO = auto()
    WITHIN_A_LINE = auto()
    SUBTASK = auto()
    WHOLE = auto()
    """All the tests, as against a subtask."""
    EVERY = auto()
    ANSWER = auto()
    CONDITION = auto()
    HARMLESS = auto()
    """It restricts nothing that the layout does not."""
    CASES = auto()
    QUERIES = auto()
    ENDING = auto()
    DENIAL = auto()
    PERMISSION = auto()
    DISTINCT = auto()
    PAIRS = auto()
    RISING = auto()
    FALLING = auto()
    STRICTLY = auto()
    PERMUTATION = auto()
    TREE = auto()
    GRAPH = auto()
    CONNECTED = auto()
    REACHABLE = auto()
    PARENTS = auto()
    BORDER = auto()
    CORNER = auto()
    DIRECTED = auto()
    ACYCLIC = auto()
    LOOPS = auto()
    REPEATED_EDGES = auto()
    SIMPLE = auto()
    COLLINEAR = auto()
    APART = auto()
    CONVEX = auto()
    CLOCKWISE = auto()
    SYMMETRIC = auto()
    BALANCED = auto()
    ONCE = auto()
    EVEN = auto()
    ODD = auto()
    PRIME = auto()
    LOWER_CASE = auto()
    UPPER_CASE = auto()
    ALPHABETIC = auto()
    DIGITS = auto()
    BINARY = auto()


_NOT = r"(?:not|no|never|cannot|\w+n't)(?: [a-z]{2,}){0,2}?"
_MORE, _LESS = "(?:more|greater|larger|bigger|longer|higher)", "(?:less|fewer|smaller|shorter|lower)"
_EDGES = "(?:edges?|roads?|links?|connections?|paths?|arcs?|routes?|flights?|bridges?)"

ENGLISH_PHRASES = {
    Sense.DECIMALS: r"(?:decimal )?(?:digits?|places?) after (?:the )?(?:decimal|point|dot)|decimals"
    r"|decimal (?:places?)|digits? of precision|fractional digits?",
    Sense.AT_MOST: rf"at most|{_NOT} {_MORE} than|{_LESS} than or equal to|(?:{_NOT} )?exceed(?:s|ing)?"
    r"|up to|a maximum of|bounded (?:above )?by|limited (?:by|to)",
    Sense.AT_LEAST: rf"at least|{_NOT} {_LESS} than|{_MORE} than or equal to",
    Sense.BELOW: rf"(?:strictly )?{_LESS} than",
    Sense.ABOVE: rf"(?:strictly )?{_MORE} than",
    Sense.UNEQUAL: r"not equal to|different from",
    Sense.EQUAL: r"equals?(?: to)?",
    Sense.OR_LESS: rf"or {_LESS}(?! than)",
    Sense.OR_MORE: rf"or {_MORE}(?! than)",
    Sense.BITS: r"(?:(?:un)?signed )?(?:16|32|64)[- ]bits?(?: (?:un)?signed)?",
    Sense.CASES: r"test[- ]?cases?|data ?sets?|tests?|cases?|scenarios?",
    Sense.ABSOLUTE: r"absolute values?|magnitude",
    Sense.LENGTH: r"lengths?|number of (?:characters|letters)(?= in | of )",
    Sense.SUM: r"sums?(?: of(?: the| all)* values)?|total(?: sum)?",
    Sense.UNSIGNED: r"non-? ?negative",
    Sense.POSITIVE: r"positive|natural|non-? ?empty",
    Sense.FILLER: r"(?:single[- ])?(?:white)?space[- ](?:separated|delimited)"
    r"|separated by(?: \w+){0,2} spaces?"
    r"|the|of|all|is|are|be|will|both|exactly|single|more|distinct|different|pairwise"
    r"|(?:lower|upper)[- ]?case"
    r"|latin|english|small|capital|these|respectively|inclusive",
    Sense.REALS: r"(?:real|floating[- ]point|decimal)(?: numbers?| values?| fractions?)|reals|floats?",
    Sense.INTEGERS: r"integers?(?: numbers?)?",
    Sense.STRINGS: r"strings?|words?",
    Sense.LETTERS: r"characters?|letters?|symbols?|digits?|chars?",
    Sense.VALUES: r"numbers?|values?|coordinates?|elements?|pairs|columns?",
    Sense.LINES: r"lines?|rows?|(?:(?<=first )|(?<=second )|(?<=third ))one",
    Sense.NEXT: r"first|second|third|fou?rth|fifth|sixth|next|following|subsequent|last|final|another"
    r"|remaining|only|[1-9](?:st|nd|rd|th)",
    Sense.THEN: r"then|follow(?:s|ed)?|after (?:that|this)|afterwards?|finally",
    Sense.EACH: r"each|every|per",
    Sense.BETWEEN: r"between|from|(?:with)?in (?:the )?(?:\w+ )?(?:range|interval)(?: from| of)?|numbered",
    Sense.TO: r"to|through",
    Sense.AND: r"and|и",
    Sense.OR: r"or",
}
ENGLISH_CUES = {
    Cue.GUARANTEE: r"(?:is|'s|are)(?: \w+)?(?<! not) guarant|(?<!not )guarante\w+ that"
    r"|(?:may|can)(?: \w+)? assume",
    Cue.EXPLANATION: r"\b(?:denot"
    r"|represent|mean|indicat|describ|descript|correspond|stand|specif|follow|format"
    r"|consists of \w |separated|input|file|note|example|sample|figure|number(?:ed|ing)|index|unit"
    r"|measured|(?:un|bi-?)?direct|(?:one|two)-way|given in \w+s\b|given\.$|see)"
    r"|\b(?:is|are|gives?) the\b|^(?:here|where|this|these|that|in other|\W)|\bi\.e",
    Cue.ASIDE: r"^(?:remember|recall|hint|tip)",
    Cue.READING: r"\bread|\binput|\bthe user|\bgiven\b|\breceives|\bmust be (?:\w+er than|at|between)",
    Cue.WISH: r"so that|such that|should|must|want|need|become|called|\bfind|determine|whether|check|\?",
    Cue.WORDS: r"lengths|words|strings|both",
    Cue.EACH_CASE: r"(?:each|every|per) (?:test|case|data ?set)",
    Cue.INEXPRESSIBLE: r"divisible|multiple of|power of (?:two|2)|co-?prime|relatively prime"
    r"|strongly|bipartite|\bexcept\b|\b(?:is|are) not (?:an?|zero|all)\b(?! data| test)"
    r"|exactly (?:twice|\S+ times|\S+ of|\S+ \w+ \S+ and \w\b)|(?:same|equal) number of"
    r"|at least one(?! (?:path|route|way))|(?:most|than) \S+ (?:different|distinct)"
    r"|\bnot? (?:\w+ ){0,2}(?:intersect|overlap)",
    Cue.SAME_LENGTH: r"(?:same|equal) length|lengths .*are (?:equal|the same)",
    Cue.FIRST_LETTERS: r"first \w (?:\w+ ){0,2}letters",
    Cue.REPETITION: r"\bsame\b|multiple|several|more than on|repeat|twice",
    Cue.TEXT: r"\btext\b|sentence|(?:and|or|contain) spaces",
    Cue.AS_ABOVE: r"same (?:format|way|manner)|as above|similar",
    Cue.NUMBERING: r"numbered|indexed|labell?ed|identifier",
    Cue.NO_TWO: r"\bno (?:two|pair)",
    Cue.WITHIN_A_LINE: r"\b(?:two|three|2|3|pair of) (?:\S+ )?(?:distinct|different)",
    Cue.RESTRICTION: r"guarant|assume|\bno\b|\bnone\b|never|always|\bmust\b|it is known|^all\b|distinct"
    r"|satisf"
    r"|at most|at least|exactly|exceed|it is possible|unique|sorted|(?<!number of )(?<!two )different"
    r"|cannot|it holds|polygon"
    r"|clockwise|\bwill (?:not|only)|\bin (?!th[ai])(?:\S+ )?order\b(?! to)"
    r"|^(?:any|there (?:is|exists?) (?:an?|some)(?! single))\b",
    Cue.SUBTASK: r"subtask|sub-task|subproblem|partial|\d\W* (?:points|pts|marks)\b(?=.{0,12}(?::|$|\)))"
    r"|\d\W*%|test (?:group|set) \d|(?:worth|getting|for) \d+ points",
    Cue.WHOLE: r"\b100\W*%|all (?:the )?(?:tests|test cases|subtasks|data)",
    Cue.EVERY: r"\ball\b|\beach\b|\bevery\b|\bany\b|\bno\b",
    Cue.ANSWER: r"answer|result|output|\bprint|%lld",
    Cue.CONDITION: r"\bif\b|\bwhen\b|\bunless\b",
    Cue.HARMLESS: r"^[^<>]*\b(?:are|is|be)(?: all| an| given \w+)? integers?\W*$|%lld|%I64d|test groups"
    r"|not (?:an? )?(?:part of )?(?:a|any|the) (?:data ?set|test|input)|(?:not|n't)(?: \w+){0,2} process"
    r"|negligible|(?:can|may|should)(?: be)? ignore"
    r"|no (?:additional|further|other)|leading zero|^all\b.*separated by|the following(?:s| \w+)?\W*$"
    r"|exactly (?:one|two|three|four) (?:line|integer|number|space)",
    Cue.CASES: r"test[- ]?cases|data ?sets|\btests\b|\bcases\b|scenarios|sets of input",
    Cue.QUERIES: r"quer(?:y|ies)|games|instances",
    Cue.ENDING: r"terminat|end of (?:the )?(?:input|file)|\bends\b|\bEOF\b|last (?:test|case|data)"
    r"|followed by a (?:single )?line (?:\w+ ){1,5}(?:zeros?|zeroes)\b",
    Cue.DENIAL: r"\b(?:no|not|never|without|neither|nor|none|cannot)\b|n't|at most one|only one|exactly on",
    Cue.PERMISSION: r"not necessarily|not guaranteed|\b(?:may|might)\b(?! (?:safely )?assume)|possibly"
    r"|\b(?:can|could)(?: also)? (?:be(?! reach)|contain|have|exist|appear|occur|coincide|repeat)|allowed",
    Cue.DISTINCT: r"(?<!number of )(?:distinct|\bdifferent\b(?! from \d)|\bunique\b)"
    r"|no (?:two|pair)\b.*(?:same|equal|coincide|identical)"
    r"|(?:at most|exactly|only) once|\b(?:no|not|never)\b.*(?:more than once|twice|duplicate|repeat)",
    Cue.PAIRS: r"pairs?\b|points|coordinates|location|position|coincide|\bspot",
    Cue.RISING: r"non-? ?decreasing|(?<!non-)(?<!non)increasing|strictly increase|ascending"
    r"|\bsorted\b(?!.*(?:de|non-?in)[cs])",
    Cue.FALLING: r"non-? ?increasing|(?<!non-)(?<!non)decreasing|strictly decrease|descending",
    Cue.STRICTLY: r"strictly|(?<!non-)(?<!non)(?:in|de)creasing",
    Cue.PERMUTATION: r"permutation",
    Cue.TREE: r"\btrees?\b",
    Cue.GRAPH: rf"graph|vert(?:ex|ices)|nodes?\b|{_EDGES}|connect|friends",
    Cue.CONNECTED: r"(?<!be )(?<!already )\bconnected\b(?! (?:by|with|to|comp|vert|junc|cit))|connected graph"
    r"|\b(?:reach|get|travel|move|go|pass)(?:e?d|able)?\b .*\b(?:any|every|all|each)\b"
    r"|\b(?:any|every|each)\b.* reach"
    r"|(?:path|route|way) from (?:any|every|each)|from (?:any|every|each) .*to (?:any|every)"
    r"|(?:path|route|way) between (?:any|every|each)"
    r"|(?:possible to|can) (?:get|go|travel|move|walk|drive) between (?:any|every|each)",
    Cue.REACHABLE: r"(?:possible to|can|able to)(?: always)? (?:reach|get|go|travel|be reached)|is reachable"
    r"|(?:there is|exists?)(?: always)? (?:an?|some|at least one) (?:path|route|way)",
    Cue.PARENTS: r"\btrees?\b|\bparent\b|\bboss\b|manager|supervisor|superior",
    Cue.CORNER: r"(?:top|upper)[- ]left|(?:bottom|lower)[- ]right"
    r"|\(1, ?1\)|first and (?:the )?last (?:cell|square)",
    Cue.BORDER: r"border|boundary|surround|perimeter|outer",
    Cue.DIRECTED: r"(?<!un)(?<!non-)\bdirected|(?<!least )(?<!only )(?<!exactly )one-? ?way"
    r"|unidirectional|one-directional|dependenc|prerequisite",
    Cue.ACYCLIC: r"acyclic|\bDAG\b|(?:\bno|without|not? \w+(?: any)?) (?:\w+ )?cycl(?:es?|ic)|\bforest\b",
    Cue.LOOPS: r"loops?\b|(?:to|with) (?:it|him|her)self",
    Cue.REPEATED_EDGES: rf"(?:multi(?:ple)?|parallel|duplicated?|repeated|double|several)[- ]?{_EDGES}"
    rf"|(?:more than|at most|only) one (?:\w+ )?(?:{_EDGES}|\w+ (?:between|connect))|no two {_EDGES}"
    rf"|(?:two or more|more than one) \w+(?<=s)\b(?<!times)(?<!lines)",
    Cue.SIMPLE: r"graph.* simple\b(?! (?:path|cycle))|simple (?:\w+ ){0,2}graph",
    Cue.COLLINEAR: r"three.*(?:col+inear|(?:same|one|straight|a) line)",
    Cue.APART: r"(?:\b(?:no|none|not|never)\b(?! three| more| [3-9])|n't).*(?:intersect|overlap|touch)"
    r"|\bdisjoint|non-?overlapping",
    Cue.CONVEX: r"convex",
    Cue.CLOCKWISE: r"(?<!counter)(?<!counter-)(?<!anti)(?<!anti-)clockwise",
    Cue.SYMMETRIC: r"symmetric",
    Cue.BALANCED: r"(?:balanced|regular|correct|valid) (?:bracket|parenthes)",
    Cue.ONCE: r"exactly on(?:c?e)|only one|single",
    Cue.EVEN: r"(?:is|are|be|\b\w\W?)(?: an| always)? even\b|even (?:positive )?(?:integer|number)",
    Cue.ODD: r"(?:is|are|be|\b\w\W?)(?: an| always)? odd\b|odd (?:positive )?(?:integer|number)",
    Cue.PRIME: r"(?:is|are|be)(?: a| all)? primes?\b|prime (?:integer|number)",
    Cue.LOWER_CASE: r"lower[- ]?case|small (?:\w+ )?letters|\ba\W{1,7}z\b|\ba\W+to\W+z\b",
    Cue.UPPER_CASE: r"upper[- ]?case|upper-? (?:and|or) lower|capital|(?-i:\bA\W{1,7}Z\b|\bA\W+to\W+Z\b)",
    Cue.ALPHABETIC: r"letters|alphabet|alphanumeric",
    Cue.DIGITS: r"digits|alphanumeric|\b0\W{1,7}9\b",
    Cue.BINARY: r"binary|zero(?:e?s)? (?:and|or) ones?",
}

CHINESE_PHRASES = {
    Sense.DECIMALS: "位小数",
    Sense.AT_MOST: "不会?(?:超过|大于|多于|高于|超出)|小于或?等于|[至最]多(?:有|为|不超过)?|最大为",
    Sense.AT_LEAST: "不会?(?:小于|少于|低于)|大于或?等于|至少有?",
    Sense.BELOW: "小于",
    Sense.ABOVE: "大于",
    Sense.UNEQUAL: "不等于",
    Sense.EQUAL: "等于",
    Sense.OR_LESS: r"[以之]内|(?:(?<=[0-9$])|(?<=[0-9$] ))(?:文字)?以下(?! ?\$?\w+\$? ?行)",
    Sense.OR_MORE: "以上",
    Sense.CASES: "组(?:测试)?(?:数据|用例)?数?|测试用例",
    Sense.ABSOLUTE: "绝对值",
    Sense.LENGTH_AFTER: "的长度|的位数",
    Sense.LENGTH: "长度|串长|长(?=为)",
    Sense.SUM_AFTER: "的?总和|之和|的和",
    Sense.SUM: "总(?=长)",
    Sense.UNSIGNED: "非负|自然(?=数)",
    Sense.POSITIVE: "正(?=整|实|数)|非空",
    Sense.FILLER: "[用以由被]?[一单]?个?空格(?:隔开|分隔开?|分开|分割)"
    "|个|的|为|是|均|都|互?不相?同|[小大]写|英文",
    Sense.REALS: "实数|浮点数|小数",
    Sense.INTEGERS: "整数",
    Sense.STRINGS: "字符串|单词|串",
    Sense.LETTERS: "字符|字母",
    Sense.VALUES: "数字|数值|权值|[边点]权|坐标|元素|编号|数(?!据)|数据(?=[均都]不)|列|值域?",
    Sense.LINES: "行",
    Sense.NEXT: "接下[来去]|[以如]下|下面|下(?=一行)|[后下]面|最后|首(?=行)|后续|余下|剩下",
    Sense.THEN: "然后|[随之其此以]后|紧?接着|再",
    Sense.NTH: "第",
    Sense.EACH: "每一?",
    Sense.BETWEEN: "介于|范围在?|在|从",
    Sense.TO: "到|至",
    Sense.AND: "和|与|以?及",
    Sense.OR: r"或者?|即(?= ?\$?[0-9])",
}
CHINESE_CUES = {
    Cue.GUARANTEE: "(?<!不)保证",
    Cue.EXPLANATION: "[一-鿿]",
    Cue.ASIDE: "^提示",
    Cue.READING: "输入|读入|给定",
    Cue.WISH: "使得?|希望|想|需要|求|是否|判断|称",
    Cue.WORDS: "两个(?:字符)?串",
    Cue.EACH_CASE: "每一?组(?:测试)?数据",
    Cue.INEXPRESSIBLE: "倍数|整除|互[质素]|的幂|强连通|二分图|至少有?一个|不相?交",
    Cue.SAME_LENGTH: "等长|长度相[同等]",
    Cue.FIRST_LETTERS: r"前 ?\w ?个.{0,4}字母",
    Cue.REPETITION: "相同|重复|多次",
    Cue.TEXT: "文本|句子|[含和]有?空格",
    Cue.AS_ABOVE: "同上|格式相同|类似",
    Cue.NUMBERING: "[编标]号",
    Cue.NO_TWO: "(?:没有|不存在|任意)两",
    Cue.WITHIN_A_LINE: "[两三]个互?不",
    Cue.RESTRICTION: "保证|满足|不会|不存在|一定|互不|不超过|没有",
    Cue.SUBTASK: r"子任务|特殊性质|第.{1,12}个测试点|测试点 *\$?\d|\d\W*分[）)]|另[外有]",
    Cue.WHOLE: "(?:所有|全部|全体|任意)的?(?:测试|数据|子任务|评测|输入)",
    Cue.EVERY: "所有|全部|每个|均|都|任[意何]",
    Cue.ANSWER: "答案|结果|输出",
    Cue.CONDITION: "若|如果|当(?!前)",
    Cue.HARMLESS: r"^[^<>]*[均都][为是]整数\W*$|无特殊|随机",
    Cue.CASES: "多组|组数(?!据)|(?<![每各])(?<!每一)(?:组(?:测试|数据|输入))"
    "|(?<!每个)测试用例|数据的?[个组]数|若干组",
    Cue.QUERIES: "询问|查询",
    Cue.ENDING: "结束|结尾|终止",
    Cue.DENIAL: "没有|不存在|不会|不含|无(?!向)|[至最]多|不包含",
    Cue.PERMISSION: "可能|不保证|不一定|允许",
    Cue.DISTINCT: "[互各两]不相?[同等]|不相同|不同的|不会?重复|没有重复|不重合|只会?出现一次|[数值]不同"
    "|(?:没有|不存在|不会).*(?:相同|重合)",
    Cue.PAIRS: "点|坐标|位置",
    Cue.RISING: "递增|升序|从小到大|不下?降|不减",
    Cue.FALLING: "递减|降序|从大到小|不上?升|不增",
    Cue.STRICTLY: "严格|递[增减]",
    Cue.PERMUTATION: "的一?个?全?排列|一个排列",
    Cue.TREE: "树",
    Cue.GRAPH: "图|边|道路|[节结顶]点|连[接通]|相连",
    Cue.CONNECTED: "[连联]通(?!块|分量)|(?:任意|任何|所有).*到达|[互相]{2}[到可]达",
    Cue.REACHABLE: "[能可]以?到达|可达",
    Cue.PARENTS: "树|父[亲节结]|上司",
    Cue.CORNER: "左上角|右下角",
    Cue.BORDER: "边界|四周",
    Cue.DIRECTED: "有向|单向",
    Cue.ACYCLIC: "无环|(?:没有|不存在|不会[出形][现成])环|森林",
    Cue.LOOPS: "自环",
    Cue.REPEATED_EDGES: "重边|多条(?:边|道?路)|[至最]多只?有?一条",
    Cue.SIMPLE: "简单(?:无向|有向|连通)*图",
    Cue.COLLINEAR: "三点.*(?:共线|直线)",
    Cue.APART: "不会?相?交|不会?重叠",
    Cue.CONVEX: "凸多边形",
    Cue.CLOCKWISE: "顺时针",
    Cue.SYMMETRIC: "对称",
    Cue.BALANCED: "合法的?括号",
    Cue.ONCE: "恰好?有?一个|[只仅]有一个",
    Cue.EVEN: "[为是个]正?偶数",
    Cue.ODD: "[为是个]正?奇数",
    Cue.PRIME: "[为是个][质素]数",
    Cue.LOWER_CASE: "小写",
    Cue.UPPER_CASE: "大小?写",
    Cue.ALPHABETIC: "字母",
    Cue.DIGITS: "数字",
    Cue.BINARY: r"01\W*(?:字符)?串|二进制",
}

_ENGLISH_NUMERALS = (
    "zero one two three four five six seven eight nine ten eleven twelve"
    " thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMERALS = {
    word: value
    for words in (_ENGLISH_NUMERALS.split(), "零一二三四五六七八九十")
    for value, word in enumerate(words)
} | {"两": 2, "pair of": 2}
NUMERALS |= dict(zip(_ENGLISH_TENS.split(), range(20, 100, 10), strict=True))
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}
PLURALS = {"people": "person", "children": "child", "vertices": "vertex", "indices": "index"}
EMPTY_NOUNS = frozenset(
    [
        "each",
        "ever",
        "all",
        "and",
        "the",
        "two",
        "same",
        "appear",
        "onc",
        "can",
        "you",
        "lin",
        "contain",
        "integer",
        "number",
        "valu",
        "input",
        "that",
        "which",
        "with",
        "hav",
        "next",
        "follow",
    ]
)
SHORT_WORDS = re.compile("a[mnst]|b[ey]|[dgnst]o|[hmw]e|i[dfnst]|my|o[fnr]|th|u[ps]", re.IGNORECASE)
"""Any other word of two letters is a name, as `ai` is where a subscript was flattened."""
VERBS = re.compile("and|or|is|are|denot(?:es|ing)|represents|means|of|does|will|to|the|where|with")
"""Before these, `a` is a name and no article."""
THIRD_PERSON = re.compile(
    "(?:denote|represent|indicate|describe|mean|give|ha|doe|contain|lie|range|fit|consist|satisfie|a|it|thi)s"
)
"""These end in s, and are no plurals."""
MAGNITUDES = re.compile("speed|radiu|radii|weight|mass|length|width|distanc|duration|siz|capacit|pric|cost")
PLACEHOLDERS = re.compile("quer(?:y|ies)|(?:test)?case|test|dataset|operation|op|event", re.IGNORECASE)
"""In a format block, these stand alone for lines that are described later."""


@functools.cache
def phrase_pattern() -> str:
    """With a group for each sense."""
    groups = []
    for sense in Sense:
        choices = [rf"\b(?i:{ENGLISH_PHRASES[sense]})\b"] if sense in ENGLISH_PHRASES else []
        choices += [CHINESE_PHRASES[sense]] if sense in CHINESE_PHRASES else []
        groups += [f"(?P<{sense.name}>{'|'.join(choices)})"] if choices else []
    return "|".join(groups)


@functools.cache
def cue_pattern(cue: Cue) -> re.Pattern[str]:
    return re.compile(f"{ENGLISH_CUES[cue]}|{CHINESE_CUES[cue]}", re.IGNORECASE | re.ASCII)
