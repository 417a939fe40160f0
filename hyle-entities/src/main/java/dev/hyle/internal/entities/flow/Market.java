package dev.hyle.internal.entities.flow;

import dev.hyle.internal.entities.graph.Graph;
import dev.hyle.internal.entities.graph.Pieces;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Settles how much of each bid moves, by splitting a network at its bottlenecks.
 *
 * <p>It shares a zone's supply out as if the zone's edges had no limits, and tries to carry that. If it cannot, a cut
 * of full edges parts a side with too much from a side with too little, for good, and each piece is settled alone. The
 * zones of one depth are disjoint, so a depth costs one maximum flow at most, however many priorities there are.
 */
final class Market {
    /** The vertices {@code vertices[start..end)}, and their bids {@code ranked[firstBid..endBid)}. */
    private record Zone(int start, int end, int firstBid, int endBid) {}

    private static final int NONE = -1;

    private final Bottlenecks bottlenecks;
    private final Graph graph;
    private final Residual residual;

    /** Zone by zone, and ascending in each. */
    private final int[] vertices;

    // For each vertex: an arc to a lower one of its zone, if it has any, and how many it has.
    private final int[] treeArc;
    private final int[] lowerArcs;

    private final int[] piece;

    /** What a sweep would leave at each vertex. */
    private final long[] swept;

    // Zone by zone, the places of bids in their ranking.
    private int[] ranked = new int[0];
    private int[] scratch = new int[0];
    private long[] offeredFrom = new long[0];
    private final Deque<Zone> zones = new ArrayDeque<>();

    Market(Bottlenecks bottlenecks) {
        this.bottlenecks = bottlenecks;
        graph = bottlenecks.graph;
        residual = new Residual(graph);
        vertices = new int[graph.vertices()];
        treeArc = new int[vertices.length];
        lowerArcs = new int[vertices.length];
        piece = new int[vertices.length];
        swept = new long[vertices.length];
    }

    boolean suits(long[] capacity) {
        return bottlenecks.suits(capacity);
    }

    /** What vertices of the whole graph have become here. */
    int[] homes(int[] whole) {
        return Arrays.stream(whole).map(v -> bottlenecks.vertexOf[v]).toArray();
    }

    long visits() {
        return residual.visits;
    }

    /** Starts again with nothing moving. The capacities are those of the whole graph. */
    void clear(long[] capacity) {
        residual.clear(capacity, bottlenecks.edgeOf);
    }

    /** Settles some bids anew, and leaves the others as they are. */
    void settle(Ranking bids) {
        bids.read();
        if (offeredFrom.length <= bids.limit.length) {
            ranked = new int[bids.limit.length];
            scratch = new int[Math.max(vertices.length, ranked.length)];
            offeredFrom = new long[ranked.length + 1];
        }
        int count = 0;
        for (int bid = 0; bid < bids.limit.length; bid++) {
            if (bids.limit[bid] > 0) {
                ranked[count++] = bid;
            }
        }
        Arrays.setAll(vertices, v -> v);
        separate(new Zone(0, vertices.length, 0, count), bids);
        while (!zones.isEmpty()) {
            Zone zone = zones.pop();
            shareOut(zone, bids);
            if (!sweep(zone) && residual.drain(vertices, zone.start, zone.end)) {
                residual.cut(vertices, zone.start, zone.end);
                separate(zone, bids);
            }
        }
        residual.mendCuts();
        bids.write();
    }

    /** Sets a zone's bids so that it adds up as a whole. All ranks but one then move wholly or not at all. */
    private void shareOut(Zone zone, Ranking bids) {
        long[] rank = bids.rank;
        long[] excess = residual.excess;
        offeredFrom[zone.endBid] = 0;
        for (int i = zone.endBid - 1; i >= zone.firstBid; i--) {
            int bid = ranked[i];
            excess[bids.home[bid]] += bids.drawn(bid);
            bids.used[bid] = bids.isOffer(bid) ? bids.limit[bid] : 0;
            offeredFrom[i] = Math.min(Bids.PLENTY, offeredFrom[i + 1] + bids.used[bid]);
        }
        long surplus = 0;
        for (int i = zone.start; i < zone.end; i++) {
            surplus += excess[vertices[i]];
        }
        for (int start = zone.firstBid, end = start; start < zone.endBid; start = end) {
            long total = 0;
            for (; end < zone.endBid && rank[ranked[end]] == rank[ranked[start]]; end++) {
                total = Math.min(Bids.PLENTY, total + bids.limit[ranked[end]]);
            }
            boolean offers = bids.isOffer(ranked[start]);
            long available = surplus + offeredFrom[end];
            if (available < (offers ? 0 : total)) {
                bids.share(ranked, start, end, offers ? -available : available);
                break;
            }
            for (int i = start; i < end; i++) {
                bids.used[ranked[i]] = offers ? 0 : bids.limit[ranked[i]];
            }
            surplus -= offers ? 0 : total;
        }
        for (int i = zone.firstBid; i < zone.endBid; i++) {
            excess[bids.home[ranked[i]]] -= bids.drawn(ranked[i]);
        }
    }

    /**
     * Passes excess and lack down a spanning forest, where they cancel, and says whether none is left. If the zone is a
     * tree, that is a maximum flow. In a mesh it is done only if few of the forest's arcs would fill up. Where many do,
     * small lacks get through and large excesses do not, which drives the two apart.
     */
    private boolean sweep(Zone zone) {
        long[] excess = residual.excess;
        int size = zone.end - zone.start;
        long edges = 0;
        for (int i = zone.start; i < zone.end; i++) {
            int v = vertices[i];
            swept[v] = excess[v];
            edges += lowerArcs[v];
        }
        if (4 * edges > 5L * size && !sweepLeavesAtMost(zone, 2 + size / 32)) {
            return false;
        }
        boolean even = true;
        for (int i = zone.end - 1; i >= zone.start; i--) {
            int v = vertices[i];
            if (treeArc[v] != NONE) {
                residual.push(v, treeArc[v], residual.fitting(treeArc[v], excess[v]));
            }
            even &= excess[v] == 0;
        }
        return even;
    }

    /** Whether a sweep would leave at most so many vertices uneven. */
    private boolean sweepLeavesAtMost(Zone zone, int most) {
        int left = 0;
        for (int i = zone.end - 1; i >= zone.start && left <= most; i--) {
            int v = vertices[i];
            if (treeArc[v] != NONE) {
                long amount = residual.fitting(treeArc[v], swept[v]);
                swept[v] -= amount;
                swept[graph.head(treeArc[v])] += amount;
            }
            left += swept[v] == 0 ? 0 : 1;
        }
        return left <= most;
    }

    /** Makes a zone of each piece that hangs together. Vertices and bids keep their order. */
    private void separate(Zone zone, Ranking bids) {
        int pieces = findPieces(zone);
        if (pieces == 1) {
            zones.push(zone);
            return;
        }
        int[] starts = group(vertices, zone.start, zone.end, pieces, null);
        int[] firstBids = group(ranked, zone.firstBid, zone.endBid, pieces, bids.home);
        for (int p = 0; p < pieces; p++) {
            zones.push(new Zone(starts[p], starts[p + 1], firstBids[p], firstBids[p + 1]));
        }
    }

    /** Sorts vertices, or things with homes, by their pieces. Returns where each piece starts, and where the last ends. */
    private int[] group(int[] items, int start, int end, int pieces, int @Nullable [] home) {
        int[] starts = new int[pieces + 1];
        starts[0] = start;
        for (int i = start; i < end; i++) {
            scratch[i] = items[i];
            starts[piece[home == null ? items[i] : home[items[i]]] + 1]++;
        }
        for (int p = 0; p < pieces; p++) {
            starts[p + 1] += starts[p];
        }
        int[] free = starts.clone();
        for (int i = start; i < end; i++) {
            items[free[piece[home == null ? scratch[i] : home[scratch[i]]]]++] = scratch[i];
        }
        return starts;
    }

    /** Numbers the pieces of a zone by union and find, which unlike a search reads the graph straight through. */
    private int findPieces(Zone zone) {
        // Until the numbering, `piece` is the array that Pieces works on.
        for (int i = zone.start; i < zone.end; i++) {
            int v = vertices[i];
            int first = graph.firstArc(v);
            int last = graph.firstArc(v + 1);
            int chosen = NONE;
            int count = 0;
            // Arcs are in no order, so a branch on their heads would often be guessed wrong.
            for (int arc = first; arc < last; arc++) {
                int lower = residual.joins(arc) ? (graph.head(arc) - v) >>> 31 : 0;
                chosen += -lower & (arc - chosen);
                count += lower;
            }
            treeArc[v] = chosen;
            lowerArcs[v] = count;
            piece[v] = chosen == NONE ? v : Pieces.lowest(piece, graph.head(chosen));
            for (int arc = first; arc < last; arc++) {
                int w = Math.min(v, graph.head(arc));
                if (piece[w] != piece[v] && residual.joins(arc)) {
                    piece[v] = Pieces.join(piece, v, w);
                }
            }
        }
        int pieces = 0;
        for (int i = zone.start; i < zone.end; i++) {
            int v = vertices[i];
            piece[v] = piece[v] == v ? pieces++ : piece[piece[v]];
        }
        return pieces;
    }
}
