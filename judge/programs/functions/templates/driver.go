// Calls the function on each call of standard input, and prints a line of JSON for each.
// Every name begins with "judge", since the program's own names share this package.
package main

import (
	judgeBytes "bytes"
	judgeJSON "encoding/json"
	judgeFmt "fmt"
	judgeIO "io"
	judgeOS "os"
	judgeReflect "reflect"
	judgeSort "sort"
	judgeStrconv "strconv"
	judgeStrings "strings"
)

@@NODES@@

// This file comes first, so this runs before any of the program's own code.
var judgeResults, judgeInput = judgeStreams()

var judgeNames, judgeTypes, judgeChanged = []string{@@NAMES@@}, []string{@@TYPES@@}, []int{@@CHANGED@@}

// What the signature says of the result: that it holds strings, only strings, or is one; that it may be absent.
const judgeHasText, judgeIsText, judgeIsString, judgeIsOptional = @@HAS_TEXT@@, @@IS_TEXT@@, @@IS_STRING@@, @@IS_OPTIONAL@@
const judgeMostNodes = 1 << 22

func judgeStreams() (*judgeOS.File, string) {
	input, _ := judgeIO.ReadAll(judgeOS.Stdin)
	results := judgeOS.Stdout
	judgeOS.Stdout = judgeOS.Stderr
	return results, string(input)
}

func judgeFail(format string, values ...interface{}) {
	judgeFmt.Fprintf(judgeOS.Stderr, format+"\n", values...)
	judgeOS.Exit(1)
}

func main() {
	lines := judgeStrings.FieldsFunc(judgeInput, func(each rune) bool { return each == '\n' || each == '\r' })
	function, count := judgeReflect.ValueOf(@@FUNCTION@@), len(judgeNames)
	if len(judgeOS.Args) == 1 {
		if len(lines) != count {
			judgeFail("the input must have one line for each argument")
		}
		judgeCall(function, lines)
		return
	}
	for ; len(lines) >= count; lines = lines[count:] {
		judgeCall(function, lines[:count])
	}
}

func judgeCall(function judgeReflect.Value, lines []string) {
	arguments := make([]judgeReflect.Value, len(lines))
	for at, line := range lines {
		var given interface{}
		decoder := judgeJSON.NewDecoder(judgeStrings.NewReader(line))
		decoder.UseNumber()
		arguments[at] = judgeReflect.New(function.Type().In(at)).Elem()
		if decoder.Decode(&given) != nil || !judgeTake(arguments[at], given) {
			if len(line) > 60 {
				line = judgeStrings.ToValidUTF8(line[:60], "") + "..."
			}
			judgeFail("%s is %s, which %s cannot hold", judgeNames[at], line, judgeTypes[at])
		}
	}
	call := function.Call
	if function.Type().IsVariadic() {
		call = function.CallSlice
	}
	results := call(arguments)
	if last := len(results) - 1; last >= 0 && results[last].Type().String() == "error" {
		if !results[last].IsNil() {
			judgeFail("the function returned the error: %v", results[last])
		}
		results = results[:last]
	}
	if len(judgeChanged) > 0 {
		results = nil
		for _, at := range judgeChanged {
			results = append(results, arguments[at])
		}
	} else if judgeIsOptional && len(results) == 2 && results[1].Kind() == judgeReflect.Bool {
		if !results[1].Bool() {
			results[0] = judgeReflect.Value{}
		}
		results = results[:1]
	}
	var line judgeBytes.Buffer
	if len(results) == 1 {
		judgeGive(results[0], &line)
	} else {
		judgeGiveAll(results, &line)
	}
	line.WriteByte('\n')
	judgeResults.Write(line.Bytes())
}

// The fields that link a node to others; none if the type is no pointer to a node.
func judgeLinks(kind judgeReflect.Type) []string {
	if kind.Kind() == judgeReflect.Ptr && kind.Elem().Name() == "ListNode" {
		return []string{"next"}
	} else if kind.Kind() == judgeReflect.Ptr && kind.Elem().Name() == "TreeNode" {
		return []string{"left", "right"}
	}
	return nil
}

func judgeField(node judgeReflect.Value, name string) judgeReflect.Value {
	field := node.Elem().FieldByNameFunc(func(each string) bool { return judgeStrings.EqualFold(each, name) })
	if !field.CanSet() {
		judgeFail("%s must have an exported field for its %s", node.Type().Elem().Name(), name)
	}
	return field
}

// Reports whether the type can hold the value.
func judgeTake(into judgeReflect.Value, given interface{}) bool {
	kind, fits := into.Type(), true
	text, isText := given.(string)
	items, isList := given.([]interface{})
	number, isNumber := given.(judgeJSON.Number)
	digits := judgeStrings.TrimSuffix(string(number), ".0")
	if characters := []rune(text); len(characters) == 1 && judgeIsCharacter(kind) && (len(text) == 1 || kind.Size() > 1) {
		digits = judgeStrconv.Itoa(int(characters[0]))
	}
	if own, isOwn := into.Addr().Interface().(judgeJSON.Unmarshaler); isOwn && isNumber { // As math/big's Int is.
		return own.UnmarshalJSON([]byte(number)) == nil
	}
	if links := judgeLinks(kind); links != nil && isList {
		places := []judgeReflect.Value{into}
		for at, item := range items {
			if item != nil && at < len(places) {
				places[at].Set(judgeReflect.New(kind.Elem()))
				fits = fits && judgeTake(judgeField(places[at], "val"), item)
				for _, link := range links {
					places = append(places, judgeField(places[at], link))
				}
			}
		}
		return fits
	}
	switch sort := kind.Kind(); {
	case given == nil:
		return sort >= judgeReflect.Interface && sort <= judgeReflect.Slice
	case sort >= judgeReflect.Int && sort <= judgeReflect.Int64:
		value, fault := judgeStrconv.ParseInt(digits, 10, kind.Bits())
		into.SetInt(value)
		return fault == nil
	case sort >= judgeReflect.Uint && sort <= judgeReflect.Uint64:
		value, fault := judgeStrconv.ParseUint(digits, 10, kind.Bits())
		into.SetUint(value)
		return fault == nil
	case sort == judgeReflect.Float32 || sort == judgeReflect.Float64:
		value, fault := judgeStrconv.ParseFloat(digits, kind.Bits())
		into.SetFloat(value)
		return fault == nil
	case sort == judgeReflect.Bool:
		into.SetBool(given == true)
		return given == true || given == false
	case sort == judgeReflect.String:
		into.SetString(text)
		return isText
	case sort == judgeReflect.Ptr:
		into.Set(judgeReflect.New(kind.Elem()))
		return judgeTake(into.Elem(), given)
	case sort == judgeReflect.Interface:
		natural := judgeReflect.TypeOf(given)
		if isNumber && judgeStrings.ContainsAny(string(number), ".eE") {
			natural = judgeReflect.TypeOf(0.5)
		} else if isNumber {
			natural = judgeReflect.TypeOf(0)
		}
		value := judgeReflect.New(natural).Elem()
		if fits = judgeTake(value, given) && natural.AssignableTo(kind); fits {
			into.Set(value)
		}
		return fits
	case sort == judgeReflect.Map:
		entries, isMap := given.(map[string]interface{})
		into.Set(judgeReflect.MakeMap(kind))
		for name, entry := range entries {
			key, value := judgeReflect.New(kind.Key()).Elem(), judgeReflect.New(kind.Elem()).Elem()
			fits = fits && (judgeTake(key, name) || judgeTake(key, judgeJSON.Number(name))) && judgeTake(value, entry)
			into.SetMapIndex(key, value)
		}
		return fits && isMap
	case sort == judgeReflect.Slice && isText && judgeIsCharacter(kind.Elem()):
		into.Set(judgeReflect.ValueOf(text).Convert(kind))
		return true
	case sort == judgeReflect.Slice:
		into.Set(judgeReflect.MakeSlice(kind, len(items), len(items)))
	}
	places := judgeItems(into)
	for at := 0; at < len(items) && at < len(places); at++ {
		fits = fits && places[at].CanSet() && judgeTake(places[at], items[at])
	}
	return fits && isList && len(places) == len(items)
}

func judgeIsCharacter(kind judgeReflect.Type) bool {
	return kind.Kind() == judgeReflect.Uint8 || kind.Kind() == judgeReflect.Int32
}

// The items of a slice or an array, or the fields of a struct, which stands for a tuple.
func judgeItems(value judgeReflect.Value) (items []judgeReflect.Value) {
	sort := value.Kind()
	for at := 0; sort == judgeReflect.Struct && at < value.NumField(); at++ {
		items = append(items, value.Field(at))
	}
	for at := 0; (sort == judgeReflect.Slice || sort == judgeReflect.Array) && at < value.Len(); at++ {
		items = append(items, value.Index(at))
	}
	return items
}

func judgeGiveAll(items []judgeReflect.Value, out *judgeBytes.Buffer) {
	out.WriteByte('[')
	for at, item := range items {
		if at > 0 {
			out.WriteString(", ")
		}
		judgeGive(item, out)
	}
	out.WriteByte(']')
}

func judgeGiveString(text string, out *judgeBytes.Buffer) {
	encoder := judgeJSON.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text)
	out.Truncate(out.Len() - 1)
}

func judgeNodeValues(first judgeReflect.Value) []judgeReflect.Value {
	nodes, length := []judgeReflect.Value{first}, 0
	for at := 0; at < len(nodes); at++ {
		node := nodes[at]
		if nodes[at] = (judgeReflect.Value{}); node.IsNil() {
			continue
		}
		if at > judgeMostNodes {
			judgeFail("the nodes that the function returned form a cycle")
		}
		for _, link := range judgeLinks(first.Type()) {
			nodes = append(nodes, judgeField(node, link))
		}
		nodes[at], length = judgeField(node, "val"), at+1
	}
	return nodes[:length]
}

func judgeGive(value judgeReflect.Value, out *judgeBytes.Buffer) {
	switch sort := value.Kind(); {
	case !value.IsValid():
		out.WriteString("null")
	case judgeLinks(value.Type()) != nil:
		judgeGiveAll(judgeNodeValues(value), out)
	case value.Type().String() == "*big.Int" && !value.IsNil():
		judgeFmt.Fprint(out, value)
	case sort == judgeReflect.Ptr || sort == judgeReflect.Interface:
		judgeGive(value.Elem(), out)
	case sort == judgeReflect.String:
		judgeGiveString(value.String(), out)
	case judgeIsText && judgeIsCharacter(value.Type()):
		judgeGiveString(value.Convert(judgeReflect.TypeOf("")).String(), out)
	case judgeIsString && sort == judgeReflect.Slice && judgeIsCharacter(value.Type().Elem()):
		judgeGiveString(value.Convert(judgeReflect.TypeOf("")).String(), out)
	case sort == judgeReflect.Bool:
		out.WriteString(judgeStrconv.FormatBool(value.Bool()))
	case sort <= judgeReflect.Int64:
		out.WriteString(judgeStrconv.FormatInt(value.Int(), 10))
	case sort <= judgeReflect.Uintptr:
		out.WriteString(judgeStrconv.FormatUint(value.Uint(), 10))
	case sort <= judgeReflect.Float64:
		text := judgeStrings.TrimPrefix(judgeStrconv.FormatFloat(value.Float(), 'g', -1, value.Type().Bits()), "+")
		if !judgeStrings.ContainsAny(text, ".eIN") {
			text += ".0"
		}
		out.WriteString(judgeStrings.Replace(text, "Inf", "Infinity", 1))
	case sort == judgeReflect.Map:
		judgeGiveMap(value, out)
	case sort == judgeReflect.Slice || sort == judgeReflect.Array || sort == judgeReflect.Struct:
		judgeGiveAll(judgeItems(value), out)
	default:
		judgeFail("the function returned a %s, which JSON cannot hold", value.Type())
	}
}

func judgeGiveMap(value judgeReflect.Value, out *judgeBytes.Buffer) {
	var entries []string
	for _, key := range value.MapKeys() {
		var entry judgeBytes.Buffer
		if judgeHasText && judgeIsCharacter(key.Type()) {
			judgeGiveString(key.Convert(judgeReflect.TypeOf("")).String(), &entry)
		} else {
			judgeGiveString(judgeFmt.Sprint(key), &entry)
		}
		entry.WriteString(": ")
		judgeGive(value.MapIndex(key), &entry)
		entries = append(entries, entry.String())
	}
	judgeSort.Strings(entries)
	out.WriteString("{" + judgeStrings.Join(entries, ", ") + "}")
}
