using System;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>One agent's mesh, with named edits. Any number of threads may query and edit it.</summary>
    public sealed unsafe partial class World : NativeObject
    {
        internal readonly WorldHandle Handle;

        public World(Meshes meshes, Config config = null, string agent = null)
        {
            Call.Check(C.navkiln_world_new(meshes.Handle, Config.Of(config), Call.Whole(agent), out Handle));
        }

        public World(MeshStream stream, Config config = null, string agent = null)
        {
            Call.Check(C.navkiln_world_new_streamed(stream.Handle, Config.Of(config), Call.Whole(agent), out Handle));
        }

        World(World original) { Call.Check(C.navkiln_world_instance(original.Handle, out Handle)); }

        internal override Handle Owned => Handle;

        /// <summary>Starts at 0, and counts each list of edits.</summary>
        public ulong Version
        {
            get
            {
                ulong version;
                Call.Check(C.navkiln_world_version(Handle, out version));
                return version;
            }
        }

        public double AgentRadius => Info.Radius;
        public double AgentHeight => Info.Height;
        public bool TakesGeometry => Info.TakesGeometry != 0;

        CWorldInfo Info
        {
            get
            {
                CWorldInfo info;
                Call.Check(C.navkiln_world_info(Handle, out info));
                return info;
            }
        }

        /// <summary>Those in force, as JSON for <see cref="Apply"/>.</summary>
        public string Edits
        {
            get
            {
                byte* json;
                Call.Check(C.navkiln_edits(Handle, out json));
                return Call.Read(json);
            }
        }

        /// <summary>A world that starts like this one, and is edited apart from it.</summary>
        public World Instance() => new World(this);

        /// <summary>Does now what the next path query would have to do first.</summary>
        public void Prepare(string planner = null) => Call.Check(C.navkiln_world_prepare(Handle, Call.Whole(planner)));

        /// <summary>Takes the place of a streamed world's anchors, and reads their tiles now.</summary>
        public void SetAnchors(params Anchor[] anchors)
        {
            fixed (Anchor* all = anchors) Call.Check(C.navkiln_set_anchors(Handle, all, Call.Size(anchors.Length)));
        }

        /// <summary>Without an area type, a solid shape is an obstacle. Adding a name that exists moves it.</summary>
        public void AddBox(string name, Vec3 centre, Vec3 size, double yaw = 0, string area = null) =>
            Call.Check(C.navkiln_add_box(Handle, Call.Whole(name), centre, size, yaw, Call.Whole(area)));

        public void AddCylinder(string name, Vec3 foot, double radius, double height, string area = null) =>
            Call.Check(C.navkiln_add_cylinder(Handle, Call.Whole(name), foot, radius, height, Call.Whole(area)));

        /// <param name="outline">The two ground coordinates of each corner.</param>
        public void AddPrism(string name, (double, double)[] outline, double bottom, double top, string area = null)
        {
            var numbers = new double[2 * outline.Length];
            for (int i = 0; i < numbers.Length; i++) numbers[i] = i % 2 == 0 ? outline[i / 2].Item1 : outline[i / 2].Item2;
            fixed (double* all = numbers)
                Call.Check(C.navkiln_add_prism(Handle, Call.Whole(name), all, Call.Size(outline.Length), bottom, top,
                    Call.Whole(area)));
        }

        /// <param name="cost">Unset, it is the link's length.</param>
        public void AddLink(string name, Vec3 from, Vec3 to, bool bothWays = true, double? cost = null, string area = null)
        {
            if (cost < 0) throw new ArgumentOutOfRangeException(nameof(cost), "a link's cost is below 0");
            Call.Check(C.navkiln_add_link(Handle, Call.Whole(name), from, to, bothWays ? 1 : 0, cost ?? -1, Call.Whole(area)));
        }

        /// <summary>Triangles that can be floor, for meshes that were baked with world.rebake.</summary>
        /// <returns>The tiles that were baked again.</returns>
        public Tile[] AddGeometry(string name, Vec3[] vertices, int[] indices, string area = null)
        {
            fixed (Vec3* points = vertices)
            fixed (int* corners = indices)
                return ChangedTiles(C.navkiln_add_geometry(Handle, Call.Whole(name), points, Call.Size(vertices.Length),
                    (uint*)corners, Level.RequireTriangles(indices.Length), Call.Whole(area)));
        }

        public void Remove(string name) => Call.Check(C.navkiln_remove(Handle, Call.Whole(name)));

        /// <summary>A JSON list of edits, applied whole or not at all. Only this way do edits have tags.</summary>
        /// <param name="budget">The most steps that it may take. 0 is no limit.</param>
        public Tile[] Apply(string json, ulong budget = 0, int threads = 0) =>
            ChangedTiles(C.navkiln_apply_within(Handle, Call.Whole(json), budget, threads));

        /// <summary>To the worlds of several agents of one file: to all of them, or to none.</summary>
        public static void ApplyToAll(World[] worlds, string json)
        {
            using (var call = new Call())
                Call.Check(C.navkiln_apply_to_all(Array.ConvertAll(worlds, world => call.Borrow(world.Handle)),
                    Call.Size(worlds.Length), Call.Whole(json)));
        }

        /// <summary>A copy of the newest version, to draw or to walk through.</summary>
        public Geometry GetGeometry()
        {
            GeometryHandle copy;
            Call.Check(C.navkiln_geometry_new(Handle, out copy));
            using (copy) return new Geometry(*(CGeometry*)copy.DangerousGetHandle());
        }

        static Tile[] ChangedTiles(int status)
        {
            Call.Check(status);
            Tile* tiles;
            UIntPtr count;
            Call.Check(C.navkiln_changed_tiles(out tiles, out count));
            return Call.Each(count, i => tiles[i]);
        }
    }
}
