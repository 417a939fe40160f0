package dev.hyle.entities;

import dev.hyle.internal.entities.graph.Graph;
import dev.hyle.internal.entities.graph.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Sorts some entities, and the connections among them, into networks. It numbers the entities as they come, which is
 * in name order, and works on those numbers alone: a search from neighbor to neighbor would wait for memory.
 */
final class Survey {
    private final List<Entity> entities = new ArrayList<>();
    private final List<Connection<?>> connections = new ArrayList<>();

    /** The two ends of each connection, the lower one ahead. */
    private int[] ends = new int[0];

    // For each entity, once they are sorted.
    private int[] network = new int[0];
    private int[] vertex = new int[0];

    /** Returns its number. */
    int add(Entity entity) {
        entities.add(entity);
        return entities.size() - 1;
    }

    void join(Connection<?> connection, int a, int b) {
        int at = 2 * connections.size();
        if (at == ends.length) {
            ends = Arrays.copyOf(ends, Math.max(4, 2 * at));
        }
        ends[at] = Math.min(a, b);
        ends[at + 1] = Math.max(a, b);
        connections.add(connection);
    }

    /** The place of an entity's network among the {@link #networks}. */
    int network(int entity) {
        return network[entity];
    }

    int vertex(int entity) {
        return vertex[entity];
    }

    /** Call this once, when all has been added. An entity that nothing joins is a network by itself. */
    List<Network> networks() {
        List<List<Entity>> members = findMembers();
        int[] order = new int[connections.size()];
        Arrays.setAll(order, e -> e);
        order = sort(order, e -> ends[2 * e + 1]);
        order = sort(order, e -> ends[2 * e]);
        order = sort(order, e -> network[ends[2 * e]]);
        List<Network> networks = new ArrayList<>(members.size());
        for (int n = 0, start = 0, end = 0; n < members.size(); n++, start = end) {
            while (end < order.length && network[ends[2 * order[end]]] == n) {
                end++;
            }
            networks.add(assemble(members.get(n), Arrays.copyOfRange(order, start, end)));
        }
        return networks;
    }

    /** Until the networks are numbered, {@code network} is the array that {@link Pieces} works on. */
    private List<List<Entity>> findMembers() {
        network = new int[entities.size()];
        vertex = new int[network.length];
        Arrays.setAll(network, v -> v);
        for (int e = 0; e < connections.size(); e++) {
            Pieces.join(network, ends[2 * e], ends[2 * e + 1]);
        }
        List<List<Entity>> members = new ArrayList<>();
        for (int v = 0; v < network.length; v++) {
            if (network[v] == v) {
                network[v] = members.size();
                members.add(new ArrayList<>(1));
            } else {
                network[v] = network[network[v]];
            }
            vertex[v] = members.get(network[v]).size();
            members.get(network[v]).add(entities.get(v));
        }
        return members;
    }

    /** A counting sort by keys below the number of entities, which keeps the order of equals. */
    private int[] sort(int[] order, IntUnaryOperator key) {
        int[] keys = Arrays.stream(order).map(key).toArray();
        int[] free = new int[entities.size() + 1];
        for (int k : keys) {
            free[k + 1]++;
        }
        for (int k = 0; k < entities.size(); k++) {
            free[k + 1] += free[k];
        }
        int[] sorted = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            sorted[free[keys[i]]++] = order[i];
        }
        return sorted;
    }

    /** The edges are in the order of their ends. Those with the same ends are yet to be put in {@link Connection#ORDER}. */
    private Network assemble(List<Entity> members, int[] edges) {
        List<Connection<?>> sorted = new ArrayList<>(edges.length);
        int[] from = new int[edges.length];
        int[] to = new int[edges.length];
        for (int e = 0; e < edges.length; e++) {
            sorted.add(connections.get(edges[e]));
            from[e] = vertex[ends[2 * edges[e]]];
            to[e] = vertex[ends[2 * edges[e] + 1]];
        }
        for (int start = 0, end = 0; start < edges.length; start = end) {
            while (end < edges.length && from[end] == from[start] && to[end] == to[start]) {
                end++;
            }
            if (end - start > 1) {
                sorted.subList(start, end).sort(Connection.ORDER);
            }
        }
        return new Network(members, sorted, new Graph(members.size(), from, to));
    }
}
