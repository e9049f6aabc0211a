"""The expressions and simple statements that programs are made of, one on a line.

Every value has a kind. In a form, `$kind` stands for an expression of that kind, `@kind` for a
variable that holds one, `#kind` for a variable that may be assigned, and `?kind` for a literal.
`$any` is of any kind that prints the same everywhere, and `{{a|b}}` is one of the choices.
"""

LITERALS = {
    "int": ["0", "1", "2", "3", "5", "7", "12", "-1", "-2", "-9", "100"],
    "float": ["0.5", "2.0", "-1.25", "0.1", "0.0", "3.75", "1e-07"],
    "bool": ["True", "False"],
    "str": ["''", "'a'", "'b'", "'ab'", "'1'", "'a b,c'", "'é#'", "'\"\\n'"],
    "list": ["[1, 2, 3]", "[4, 0, -1, 4]", "[2, 1]", "[5, 3, 0, 2, 1]", "[0, 7, 1]", "[]"],
    "grid": ["[[1, 2], [3, 4]]", "[[0], [5, 6], []]", "[[0, 0]] * 2"],
    "dict": ["{'a': 1, 'b': 2}", "{'b': 0, '': 5, 'a': -3}", "{}"],
    "set": ["{1, 2}", "{0, 3, 5}", "set()"],
    "pair": ["(1, 'a')", "(0, '')", "(2, 'b')"],
    "maybe": ["None", "0", "4"],
    # No sum of a few of these floats is whole: beside ints, a whole float may print as an int.
    "mixed": ["None", "True", "False", "0", "1", "0.37", "'1'", "''", "[1]", "(1, 2)", "()"],
    "bag": ["[1, 'a', None]", "[True, 0, (1,), 0.37]", "[]"],
    "table": ["{1: 'a', '1': None}", "{(1, 2): 0, None: [1], False: 2}", "{}"],
    "function": ["(lambda n: n + 1)", "abs"],
    "iterator": ["iter([1, 2, 3])", "iter(range(4))"],
    "object": ["Base(1)", "Derived(2)"],
}
UNPRINTABLE = ["set", "function", "iterator"]

# Forms for an expression of any kind, which is spelt `same`.
COMMON = """
note($same)
$same if $condition else $same
$same {{and|or}} $same
#same := $same
[$same, $same][$bool]
(lambda: $same)()
(lambda v=$same: v)()
(lambda *a, **k: {{a[0]|k['v']}})($same, v=$same)
($same, $any)[0]
"""

EXPRESSIONS = {
    "int": """
        $int + $int
        $int - $int
        $int * $int
        $int {{//|%}} {{$int|3|-4}}
        $int {{&|^}} $int
        $int | $int
        $int {{<<|>>}} {{1|3|($int % 4)}}
        {{-|~|+}}$int
        $int ** 2
        $int + $bool
        ($int * 1103515245 + 12345) % 2147483648 % 100
        {{abs|int|round}}($int)
        {{int|round}}($float)
        {{min|max}}($int, $int)
        {{sum|len|min|max}}($list)
        len({{$str|$dict|$set|$grid|$bag|$table}})
        $list[{{0|-1|$int % 2|$int % 3 - 1}}]
        @list.pop({{|0}})
        $list.{{count|index}}($int)
        $grid[{{0|-1|$int % 2}}][{{0|-1}}]
        $dict[{{'a'|$str}}]
        @dict.{{get|pop|setdefault}}($str, $int)
        $pair[0]
        $str.{{find|count|rfind}}($str)
        ord(($str or 'z')[0])
        divmod($int, $int)[{{0|1}}]
        $maybe or $int
        $function($int)
        next(@iterator{{|, -1}})
        sum($iterator)
        $object.{{count|level|shared}}
        $object.{{step|other}}($int)
        $object[$int]
    """,
    "float": """
        $float {{+|-|*}} $float
        $float {{+|-|*|/}} $int
        $int {{+|*|/}} $float
        $int / {{2|4|$int}}
        $float {{/|//|%}} {{$float|2}}
        -$float
        {{abs|float}}($float)
        float($int)
        {{min|max}}($float, $float)
        round($float, 2)
    """,
    "bool": """
        $int {{<|<=|==|!=|>|>=}} $int
        $int {{<|<=|==}} $int {{<|!=|>}} $int
        $float {{<|<=|==|!=|>}} {{$float|$int}}
        $str {{<|==|!=|>=|in|not in}} $str
        $list {{<|==|!=}} $list
        @list is {{|not}} @list
        $pair {{<|==|>=}} $pair
        $set {{<=|==|>}} $set
        $dict == $dict
        $int {{in|not in}} {{$list|$set|(1, 2)|range($int)|$iterator}}
        $str in $dict
        not $condition
        bool($condition)
        $bool {{&|^|==}} $bool
        {{any|all}}($iterator)
        $maybe is {{|not}} None
        $maybe == $int
        $mixed {{==|!=|==|<}} $mixed
        $mixed in {{$bag|$table}}
        isinstance($mixed, {{str|bool|list|(tuple, str)}})
        isinstance($object, Derived)
        $object {{==|!=|is}} $object
        $str.{{startswith|endswith}}($str)
    """,
    "str": """
        $str + $str
        $str * ($int % 3)
        ($str + 'xy')[{{0|-1|$int % 4 - 2}}]
        $str[{{$int:|:$int|::-1|1:3}}]
        {{str|repr}}($any)
        '{}-{}'.format($any, $any)
        '%s:%d' % ($any, $int)
        format($int, {{'03d'|'>4'|'x'|'+'}})
        format($float, {{'.2f'|'7.1f'|'g'}})
        f'{@int}{@str!r}{note(@int):>3}'
        f'<{@mixed}|{@list}>'
        $str.{{strip|lstrip}}()
        $str.replace('a', $str)
        '-'.join({{$dict|$str|$str.split()|map(str, $list)}})
        $pair[1]
        type({{$object|$str|$bool|$list|$maybe}}).__name__
    """,
    "list": """
        [$int, $int]
        [$int, *$list, $int]
        $list + $list
        $list * 2
        $list[{{:|$int:|:$int|::-1|::2}}]
        {{list|sorted}}({{$list|$iterator}})
        sorted($list, key=lambda v: v % 3, reverse=bool($bool))
        sorted($set)
        list($dict.values())
        $grid[{{0|-1}}]
        $object.items
    """,
    "grid": """
        [$list, $list]
        [@list] * 2
        $grid[:] + [$list]
        [row[:] for row in $grid]
        [list(row) for row in zip(*$grid)]
    """,
    "dict": """
        {$str: $int, $str: $int}
        {**$dict, $str: $int}
        dict($dict, a=$int)
        $dict.copy()
        $dict | $dict
        dict(zip($str, $list))
    """,
    "set": """
        {$int, $int}
        set({{$list|$iterator}})
        $set {{&|-|^}} $set
        $set | $set
    """,
    "pair": """
        ($int, $str)
        {{min|max}}($pair, $pair)
        $pair[:1] + ($str,)
    """,
    "maybe": """
        $int
        $dict.get($str)
        next(@iterator, None)
    """,
    "mixed": """
        {{$int|$str|$bool|$list|$pair|$maybe|$dict}}
        $mixed + $mixed
        $mixed * 2
        -@mixed
        @mixed[0]
        $bag[{{0|-1|$int % 2|$int % 3 - 1}}]
        $table.get($mixed)
        $object.tag
    """,
    "bag": """
        [$mixed, $mixed]
        $bag + $bag
        list($table{{|.values()|.items()}})
        [*$list, $str]
    """,
    "table": """
        {$pair: $mixed, $int: $mixed}
        {@mixed: $mixed}
        dict(enumerate($bag))
    """,
    "function": """
        $object.{{step|other}}
        [(lambda n: n + k) for k in range(3)][$int % 3]
        [(lambda n, k=k: n * k) for k in range(3)][$int % 3]
    """,
    "iterator": """
        iter({{$list|$dict.values()|$object}})
        iter(range($int % 4, $int % 6{{|, 2|, -1}}))
        reversed($list)
        {{map|filter}}($function, $list)
        (a - b for a, b in {{zip($iterator, $list)|enumerate($iterator)}})
    """,
    "object": """
        {{Base|Derived}}($int)
        $object + $int
    """,
}

STATEMENTS = """
print($any)
print($any, $any)
print($any, $any, sep=$str)
#int {{+=|-=|*=|//=|%=|^=}} $int
#float {{+=|*=|/=}} {{$float|$int}}
#str += $str
#list += {{$list|$iterator}}
#set {{-=|&=|^=}} $set
#mixed += $mixed
#int, #int = $int, $int
#int = #int = $int
#int, #str = $pair
#int, *#list = $list
(#int, #str), #list = $pair, $list
#int, @list[#int % 2] = $int, $int
@list[0], @list[-1] = @list[-1], @list[0]
$list[{{0|-1|$int % 2|$int % 3 - 1}}] {{=|+=|-=}} $int
@list[{{$int:|:$int|1:2}}] = $list
del @list[{{0|$int|:1}}]
$list.{{append|append|remove}}($int)
@list.insert($int, $int)
@list.extend($list)
@list.{{sort|reverse|clear}}()
$grid[{{0|-1|$int % 2}}][{{0|-1}}] {{=|+=}} $int
@grid[0] {{=|+=}} $list
@grid.append($list)
$dict[{{'a'|$str}}] {{=|=|+=}} $int
del @dict[$str]
@dict.update($dict)
@set.{{add|add|discard|remove}}($int)
@bag.append({{$int|$str|$maybe|$pair}})
@table[{{$int|$str|$bool|$pair|$maybe}}] = {{$int|$str|$maybe}}
$object.{{count|level}} {{=|+=}} $int
$object.tag = $mixed
$object.items = $list
$object.step($int)
type($object).shared += $int
del #{{int|list|str}}
@list.pop()
assert $condition or $condition, $str
"""
