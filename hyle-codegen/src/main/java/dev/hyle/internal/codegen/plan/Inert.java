package dev.hyle.internal.codegen.plan;

import dev.hyle.internal.codegen.graph.Buffer;
import dev.hyle.internal.codegen.graph.Graph;
import dev.hyle.internal.codegen.graph.IdSet;
import dev.hyle.internal.codegen.graph.Node;
import dev.hyle.internal.codegen.graph.Op;
import dev.hyle.internal.codegen.plan.Uniform.Effect;
import dev.hyle.internal.lang.tree.Field;
import dev.hyle.internal.lang.tree.Model;
import dev.hyle.internal.lang.tree.Offset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds models among which a map has nothing to compute, however they mix: air and rock, to the rules of water. Its
 * kernel is then needed only near the other models.
 *
 * @param together a position needs no kernel if all within the map's reach have one of these
 * @param alone nor does one that has one of these itself, whatever lies around it
 * @param rest what becomes of the map's stores at both
 */
public record Inert(IdSet together, IdSet alone, Uniform rest) {
    /** Each try rewrites the whole map. */
    private static final int MOST_TRIES = 8;

    /** Null if there are no such models. All stages of a map get the same answer. */
    public static @Nullable Inert of(Stage stage, Blueprint blueprint) {
        MapPass map = stage.whole();
        Collection<IdSet> kinds = kinds(map, blueprint);
        Inert local = stage.count() == 1 ? largest(map, kinds, true, blueprint) : null;
        if (local != null && local.alone().has(Model.EMPTY)) {
            return local;
        }
        Inert wide = largest(map, kinds, false, blueprint);
        return wide == null ? local : local == null ? wide : wide.with(local);
    }

    /** Both ways of skipping, if what they leave is the same wherever both care. */
    private Inert with(Inert local) {
        List<Effect> effects = new ArrayList<>();
        for (int i = 0; i < rest.effects().size(); i++) {
            Effect own = rest.effects().get(i);
            Effect other = local.rest().effects().get(i);
            if (!(own instanceof Uniform.Unspecified || other instanceof Uniform.Unspecified || own.equals(other))) {
                return this;
            }
            effects.add(own instanceof Uniform.Unspecified ? other : own);
        }
        return new Inert(together, local.alone(), new Uniform(effects, rest.computed()));
    }

    /** The models in groups that the map cannot tell apart, that of the empty position first. */
    private static Collection<IdSet> kinds(MapPass map, Blueprint blueprint) {
        List<IdSet> tests = Stream.concat(
                        Node.inOrder(map.roots()).stream()
                                .filter(node -> node.op() == Op.IS)
                                .map(Node::ids),
                        map.stores().keySet().stream()
                                .map(Buffer::field)
                                .filter(Objects::nonNull)
                                .map(field -> IdSet.having(blueprint.program(), field)))
                .distinct()
                .toList();
        Map<List<Boolean>, IdSet> kinds = new LinkedHashMap<>();
        for (int id = Model.EMPTY; id <= blueprint.program().models().size(); id++) {
            List<Boolean> answers = new ArrayList<>();
            for (IdSet test : tests) {
                answers.add(test.has(id));
            }
            kinds.merge(answers, IdSet.of(id), IdSet::or);
        }
        return kinds.values();
    }

    private static @Nullable Inert largest(MapPass map, Collection<IdSet> kinds, boolean local, Blueprint blueprint) {
        Inert found = null;
        IdSet models = IdSet.NONE;
        for (IdSet kind : kinds.stream().limit(MOST_TRIES).toList()) {
            Uniform rest = among(map, models.or(kind), local, blueprint);
            if (rest.idle()) {
                models = models.or(kind);
                found = new Inert(local ? IdSet.NONE : models, local ? models : IdSet.NONE, rest);
            }
        }
        return found;
    }

    private static Uniform among(MapPass map, IdSet models, boolean local, Blueprint blueprint) {
        Buffer ids = blueprint.buffers().ids;
        Graph g = new Graph(blueprint.layout());
        List<Node> roots = map.roots();
        roots.add(map.id());
        UnaryOperator<Node> special = g.rewrite(roots, (node, args) -> {
            if (node.op() != Op.IS || !node.at().buffer().equals(ids)) {
                return null;
            }
            Offset offset = node.at().offset();
            if (local && !offset.equals(Offset.ZERO)) {
                return null;
            }
            IdSet possible = blueprint.layout().mayLeave(offset) ? models.with(IdSet.OUTSIDE) : models;
            IdSet members = node.ids().and(possible);
            return members.equals(possible) ? g.of(true) : g.is(ids, offset, members);
        });
        Node id = special.apply(map.id());
        boolean modelsStay = id.isPlainLoad() && id.at().buffer().equals(ids);
        List<Effect> effects = new ArrayList<>();
        Map<Buffer, Node> computed = new LinkedHashMap<>();
        map.stores().forEach((buffer, value) -> {
            Field field = buffer.field();
            boolean lacked = modelsStay
                    && field != null
                    && IdSet.having(blueprint.program(), field).and(models).equals(IdSet.NONE);
            effects.add(
                    lacked ? new Uniform.Unspecified() : Uniform.effect(map, buffer, special.apply(value), computed));
        });
        return new Uniform(effects, new MapPass(map.title(), computed, special.apply(map.fault()), id));
    }
}
