// Calls the method on each call of standard input, and prints a line of JSON for each.
// Each class is imported by its own name, so that none of the program's can take its place.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

@SuppressWarnings("unchecked")
class JudgeDriver {
    static final String OWNER = @@OWNER@@, METHOD = @@METHOD@@;
    static final String[] NAMES = {@@NAMES@@}, TYPES = {@@TYPES@@};
    static final int[] CHANGED = {@@CHANGED@@};
    static final int MOST_NODES = 1 << 22;

    /** The driver's own complaint, which needs no stack trace. */
    static class Fault extends RuntimeException {
        Fault(String why) { super(why); }
    }

    public static void main(String[] words) throws Exception {
        List<String> lines = new ArrayList<>();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = input.readLine()) != null; ) if (!line.trim().isEmpty()) lines.add(line);
        PrintStream results = new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out));
        System.setErr(new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.err), true, "UTF-8"));
        System.setOut(System.err);
        int count = NAMES.length, calls = words.length > 0 ? lines.size() / count : 1;
        Method method = method();
        for (int number = 0; number < calls; number++) {
            StringBuilder line = new StringBuilder();
            try {
                if (lines.size() != calls * count) throw new Fault("the input must have one line for each argument");
                write(call(method, lines.subList(number * count, number * count + count)), line);
            } catch (Throwable thrown) {
                line = new StringBuilder("!");
                if (words.length == 0) fail(thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
            }
            byte[] bytes = line.append('\n').toString().getBytes("UTF-8");
            results.write(bytes, 0, bytes.length);
        }
        Runtime.getRuntime().halt(0);
    }

    static void fail(Throwable thrown) {
        if (thrown instanceof Fault) System.err.println(thrown.getMessage());
        else thrown.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    /** Of overloads, the one whose types are written as in the declaration that was chosen. */
    static Method method() throws Exception {
        Method found = null;
        for (Method each : Class.forName(OWNER, false, JudgeDriver.class.getClassLoader()).getDeclaredMethods()) {
            if (!each.getName().equals(METHOD) || each.getParameterCount() != NAMES.length || each.isBridge()) continue;
            boolean isAlike = true;
            for (int at = 0; at < TYPES.length; at++)
                isAlike &= TYPES[at].replaceAll("<.*>|^[\\w.]*\\.| ", "").equals(each.getParameterTypes()[at].getSimpleName());
            if (found == null || isAlike) found = each;
        }
        found.setAccessible(true);
        return found;
    }

    static Object call(Method method, List<String> lines) throws Exception {
        Object[] arguments = new Object[NAMES.length];
        Type[] types = method.getGenericParameterTypes();
        for (int at = 0; at < arguments.length; at++) {
            String line = lines.get(at);
            try {
                arguments[at] = take(new Parser(line).value(), types[at]);
            } catch (RuntimeException | ReflectiveOperationException misfit) {
                String shown = line.length() > 60 ? line.substring(0, 60) + "..." : line;
                throw new Fault(NAMES[at] + " is " + shown + ", which " + TYPES[at] + " cannot hold");
            }
        }
        Object instance = null;
        try {
            if (!Modifier.isStatic(method.getModifiers())) instance = made(method.getDeclaringClass());
        } catch (NoSuchMethodException missing) {
            throw new Fault(METHOD + " is not static, and " + OWNER + " has no constructor without parameters");
        }
        Object result = method.invoke(instance, arguments);
        if (CHANGED.length == 0) return result == null && isNode(method.getReturnType()) ? new int[0] : result;
        List<Object> changed = new ArrayList<>();
        for (int at : CHANGED) changed.add(arguments[at] == null ? new int[0] : arguments[at]);
        return changed.size() == 1 ? changed.get(0) : changed;
    }

    static Object made(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    static Object made(Constructor<?> constructor, List<?> items) throws ReflectiveOperationException {
        Type[] types = constructor.getGenericParameterTypes();
        Object[] values = new Object[items.size()];
        for (int at = 0; at < values.length; at++) values[at] = take(items.get(at), types[at]);
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }

    /** Throws if the type cannot hold the value. */
    static Object take(Object given, Type type) throws ReflectiveOperationException {
        if (type instanceof WildcardType) type = ((WildcardType) type).getUpperBounds()[0];
        Class<?> raw = raw(type);
        Type[] parts = type instanceof ParameterizedType
            ? ((ParameterizedType) type).getActualTypeArguments() : new Type[] {Object.class, Object.class};
        if (raw == Optional.class) return given == null ? Optional.empty() : Optional.of(take(given, parts[0]));
        if (given == null && !raw.isPrimitive()) return null;
        if (raw == boolean.class || raw == Boolean.class) return ((Boolean) given).booleanValue();
        if (raw == double.class || raw == Double.class) return ((Number) given).doubleValue();
        if (raw == float.class || raw == Float.class) return ((Number) given).floatValue();
        if (raw == int.class || raw == Integer.class) return exact(given).intValueExact();
        if (raw == long.class || raw == Long.class) return exact(given).longValueExact();
        if (raw == short.class || raw == Short.class) return exact(given).shortValueExact();
        if (raw == byte.class || raw == Byte.class) return exact(given).byteValueExact();
        if (raw == BigInteger.class) return exact(given).toBigIntegerExact();
        if (raw == BigDecimal.class) return exact(given);
        if ((raw == char.class || raw == Character.class) && ((String) given).length() == 1) return ((String) given).charAt(0);
        if (isNode(raw)) return nodes((List<?>) given, raw);
        if (given instanceof Map) {
            Map<Object, Object> map = raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
            boolean hasNumbers = Number.class.isAssignableFrom(raw(parts[0]));
            for (Map.Entry<String, ?> each : ((Map<String, ?>) given).entrySet())
                map.put(take(hasNumbers ? new BigDecimal(each.getKey()) : each.getKey(), parts[0]), take(each.getValue(), parts[1]));
            return raw.cast(map);
        }
        if (raw.isInstance(given) && !(given instanceof List)) return given;
        List<Object> items = given instanceof String ? new ArrayList<>() : (List<Object>) given;
        if (given instanceof String) for (char each : ((String) given).toCharArray()) items.add(String.valueOf(each));
        if (raw.isArray()) {
            Type item = type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) Array.set(array, at, take(items.get(at), item));
            return array;
        }
        if (raw == Map.Entry.class && items.size() == 2)
            return new java.util.AbstractMap.SimpleEntry<>(take(items.get(0), parts[0]), take(items.get(1), parts[1]));
        if (isRecord(raw)) return made(raw.getDeclaredConstructors()[0], items);
        Collection<Object> collection = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
            : raw.isAssignableFrom(LinkedList.class) ? new LinkedList<>()
            : raw.isAssignableFrom(HashSet.class) ? new HashSet<>()
            : raw.isAssignableFrom(TreeSet.class) ? new TreeSet<>() : (Collection<Object>) made(raw);
        for (Object item : items) collection.add(take(item, parts[0]));
        return collection;
    }

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        if (type instanceof java.lang.reflect.TypeVariable) return raw(((java.lang.reflect.TypeVariable<?>) type).getBounds()[0]);
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    static BigDecimal exact(Object given) { return new BigDecimal(((Number) given).toString()); }

    static boolean isRecord(Class<?> type) { return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record"); }

    static boolean isNode(Class<?> type) { return type.getName().endsWith("ListNode") || type.getName().endsWith("TreeNode"); }

    static final Map<Class<?>, Field[]> FIELDS = new HashMap<>();

    /** A node's value, and then its links. */
    static Field[] fieldsOf(Class<?> type) throws NoSuchFieldException {
        if (!FIELDS.containsKey(type)) {
            String[] names = (type.getName().endsWith("ListNode") ? "val next" : "val left right").split(" ");
            Field[] fields = new Field[names.length];
            for (int at = 0; at < names.length; at++) (fields[at] = type.getDeclaredField(names[at])).setAccessible(true);
            FIELDS.put(type, fields);
        }
        return FIELDS.get(type);
    }

    static Object nodes(List<?> values, Class<?> type) throws ReflectiveOperationException {
        Field[] fields = fieldsOf(type);
        List<Object> made = new ArrayList<>();
        for (int at = 0, links = fields.length - 1; at < values.size(); at++) {
            if (values.get(at) == null) continue;
            made.add(made(type.getDeclaredConstructor(fields[0].getType()), values.subList(at, at + 1)));
            if (at > 0) fields[1 + (at - 1) % links].set(made.get((at - 1) / links), made.get(made.size() - 1));
        }
        return made.isEmpty() ? null : made.get(0);
    }

    static List<Object> valuesOf(Object first) throws ReflectiveOperationException {
        Field[] fields = fieldsOf(first.getClass());
        List<Object> nodes = new ArrayList<>();
        nodes.add(first);
        for (int at = 0; at < nodes.size(); at++) {
            Object node = nodes.get(at);
            if (node == null) continue;
            if (at > MOST_NODES) throw new Fault("the nodes that the method returned form a cycle");
            for (int link = 1; link < fields.length; link++) nodes.add(fields[link].get(node));
            nodes.set(at, fields[0].get(node));
        }
        while (nodes.get(nodes.size() - 1) == null) nodes.remove(nodes.size() - 1);
        return nodes;
    }

    static void write(Object value, StringBuilder out) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            value.toString().codePoints().forEach(each -> {
                if (each < ' ' || each >> 11 == 0x1B) out.append(String.format("\\u%04x", each));
                else out.append(each == '"' || each == '\\' ? "\\" : "").appendCodePoint(each);
            });
            out.append('"');
        } else if (value instanceof Map) {
            String gap = "";
            out.append('{');
            for (Map.Entry<?, ?> each : ((Map<?, ?>) value).entrySet()) {
                write(String.valueOf(each.getKey()), out.append(gap));
                write(each.getValue(), out.append(": "));
                gap = ", ";
            }
            out.append('}');
        } else if (value.getClass().getName().startsWith("java.util.Optional")) {
            write(contentOf(value), out);
        } else {
            String gap = "";
            out.append('[');
            for (Object item : itemsOf(value)) {
                write(item, out.append(gap));
                gap = ", ";
            }
            out.append(']');
        }
    }

    static Object contentOf(Object optional) throws ReflectiveOperationException {
        Class<?> type = optional.getClass();
        if (!(Boolean) type.getMethod("isPresent").invoke(optional)) return null;
        String kind = type.getSimpleName().substring("Optional".length());
        return type.getMethod(kind.isEmpty() ? "get" : "getAs" + kind).invoke(optional);
    }

    static Iterable<?> itemsOf(Object value) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        if (isNode(type)) return valuesOf(value);
        if (value instanceof Set && ((Set<?>) value).stream().allMatch(each -> each instanceof Comparable)) return new TreeSet<>((Set<?>) value);
        if (value instanceof Iterable) return (Iterable<?>) value;
        if (value instanceof Map.Entry) return java.util.Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        if (!type.isArray() && !isRecord(type)) throw new Fault("the method returned a " + type.getName() + ", which JSON cannot hold");
        List<Object> items = new ArrayList<>();
        for (int at = 0; type.isArray() && at < Array.getLength(value); at++) {
            Object item = Array.get(value, at);
            items.add(item == null && isNode(type.getComponentType()) ? new int[0] : item);
        }
        for (Field field : type.getDeclaredFields()) {
            field.setAccessible(true);
            if (!Modifier.isStatic(field.getModifiers())) items.add(field.get(value));
        }
        return items;
    }

    /** A number becomes the first of Integer, Long, BigInteger and Double that holds it. */
    static class Parser {
        final String text;
        int at;

        Parser(String text) { this.text = text; }

        char next() {
            while (" \t,:".indexOf(text.charAt(at)) >= 0) at++;
            return text.charAt(at);
        }

        Object value() {
            char first = next();
            int start = at++;
            if (first == '"') return string();
            if (first == '[' || first == '{') {
                List<Object> items = new ArrayList<>();
                Map<Object, Object> map = new LinkedHashMap<>();
                while (next() != first + 2) { // The closing bracket comes two after.
                    if (first == '[') items.add(value());
                    else map.put(value(), value());
                }
                at++;
                return first == '[' ? items : map;
            }
            while (at < text.length() && " \t,]}".indexOf(text.charAt(at)) < 0) at++;
            String word = text.substring(start, at);
            if (first == 'n') return null;
            if (first == 't' || first == 'f') return first == 't';
            if (!word.chars().allMatch(each -> each == '-' || Character.isDigit(each))) return Double.valueOf(word);
            BigInteger number = new BigInteger(word);
            if (number.bitLength() < 32) return number.intValue();
            return number.bitLength() < 64 ? (Object) number.longValue() : number;
        }

        String string() {
            StringBuilder out = new StringBuilder();
            for (char each; (each = text.charAt(at++)) != '"'; out.append(each)) {
                if (each != '\\') continue;
                int escape = "bfnrt".indexOf(each = text.charAt(at++));
                if (escape >= 0) each = "\b\f\n\r\t".charAt(escape);
                else if (each == 'u') each = (char) Integer.parseInt(text.substring(at, at += 4), 16);
            }
            return out.toString();
        }
    }
}
