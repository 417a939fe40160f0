package dev.hyle.entities;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A world's networks of every resource. It passes each edit on to those that the edit concerns, and to no others. */
final class Networks {
    final ThermalNetworks thermal;
    final AtmosphereNetworks atmosphere;
    final Passages passages;

    private final World world;
    private final Map<Resource<?>, CommodityNetworks> commodities = new HashMap<>();

    Networks(World world) {
        this.world = world;
        thermal = new ThermalNetworks(world);
        atmosphere = new AtmosphereNetworks(world);
        passages = new Passages(world);
    }

    CommodityNetworks commodity(Resource<?> resource) {
        return commodities.computeIfAbsent(resource, unused -> new CommodityNetworks(world, resource));
    }

    private Mesh<?> mesh(Resource<?> resource) {
        return switch (resource.kind) {
            case HEAT -> thermal.mesh();
            case AIR -> atmosphere.mesh();
            case PASSAGE -> passages.joined;
            case COMMODITY, GAS -> commodity(resource).mesh;
        };
    }

    /** The entities that are joined to one, which is among them. */
    List<Entity> around(Entity entity, Resource<?> resource) {
        Mesh.Place<?> place = mesh(resource).place(entity);
        return place == null ? List.of(entity) : List.copyOf(place.network().entities);
    }

    private void touch(Entity entity, Resource<?> resource) {
        mesh(resource).touch(entity);
        if (resource.kind == Resource.Kind.PASSAGE) {
            passages.mesh.touch(entity);
        }
    }

    void changed(Behavior behavior) {
        Entity entity = behavior.entity();
        if (behavior instanceof NetworkNode<?> node) {
            touch(entity, node.resource());
            // A node that comes to life may join its entity to other networks.
            if (behavior.enabled && behavior.books != null && entity.connections.bound() > 0) {
                for (Connection<?> connection : entity.connections.inOrder()) {
                    touch(connection.across(entity), node.resource());
                }
            }
        }
        if (behavior instanceof Source<?> || behavior instanceof Sink<?>) {
            commodity(((ResourceModule<?>) behavior).resource()).terminalsChanged(entity);
        }
        if (Body.isPart(behavior)) {
            entity.forgetBody();
            thermal.mesh().touch(entity);
            if (behavior instanceof ThermalMass mass) {
                mass.moveOut();
            } else {
                atmosphere.mesh().touch(entity);
            }
        }
    }

    void changed(Connection<?> connection) {
        for (Entity end : List.of(connection.from(), connection.to())) {
            touch(end, connection.link().resource());
            if (connection.link().air != null) {
                atmosphere.mesh().touch(end);
            }
        }
    }
}
