using System;
using System.Runtime.InteropServices;

namespace Navkiln.Native
{
    /// <summary>The functions of navkiln.h, which says what each does.</summary>
    internal static unsafe class C
    {
        const string Library = "navkiln";
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [DllImport(Library)] public static extern byte* navkiln_version();
        [DllImport(Library)] public static extern byte* navkiln_message();
        [DllImport(Library)] public static extern int navkiln_config_new(out ConfigHandle config);
        [DllImport(Library)] public static extern int navkiln_config_load(
            ConfigHandle config, [MarshalAs(Utf8)] string fileOrPreset);
        [DllImport(Library)] public static extern int navkiln_config_set(
            ConfigHandle config, [MarshalAs(Utf8)] string assignment);
        [DllImport(Library)] public static extern int navkiln_config_add_plugin_dir(
            ConfigHandle config, [MarshalAs(Utf8)] string dir);
        [DllImport(Library)] public static extern void navkiln_config_free(IntPtr config);
        [DllImport(Library)] public static extern int navkiln_bake_level(
            CLevel* level, ConfigHandle config, CBakeOptions* options, out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_bake_files(
            byte** files, UIntPtr fileCount, ConfigHandle config, CBakeOptions* options, out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_cancel_new(out CancelHandle cancel);
        [DllImport(Library)] public static extern int navkiln_cancel_request(CancelHandle cancel);
        [DllImport(Library)] public static extern void navkiln_cancel_free(IntPtr cancel);
        [DllImport(Library)] public static extern int navkiln_import(
            Vec3* vertices, UIntPtr vertexCount, uint* indices, uint* faceSizes, UIntPtr faceCount, ConfigHandle config,
            out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_import_file(
            [MarshalAs(Utf8)] string file, ConfigHandle config, out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_export(
            MeshesHandle meshes, [MarshalAs(Utf8)] string file, ConfigHandle config, [MarshalAs(Utf8)] string agent);
        [DllImport(Library)] public static extern int navkiln_load(
            [MarshalAs(Utf8)] string file, out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_save(MeshesHandle meshes, [MarshalAs(Utf8)] string file);
        [DllImport(Library)] public static extern int navkiln_load_bytes(
            void* bytes, UIntPtr size, out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_save_bytes(
            MeshesHandle meshes, out void* bytes, out UIntPtr size);
        [DllImport(Library)] public static extern void navkiln_bytes_free(void* bytes);
        [DllImport(Library)] public static extern int navkiln_load_source(CSource* source, out MeshesHandle meshes);
        [DllImport(Library)] public static extern int navkiln_meshes_info(MeshesHandle meshes, out CMeshesInfo info);
        [DllImport(Library)] public static extern int navkiln_summarize(
            MeshesHandle meshes, [MarshalAs(Utf8)] string agent, out Summary summary);
        [DllImport(Library)] public static extern void navkiln_meshes_free(IntPtr meshes);
        [DllImport(Library)] public static extern int navkiln_stream_open(
            [MarshalAs(Utf8)] string file, UIntPtr budget, out StreamHandle stream);
        [DllImport(Library)] public static extern int navkiln_stream_open_source(
            CSource* source, UIntPtr budget, out StreamHandle stream);
        [DllImport(Library)] public static extern int navkiln_stream_usage(StreamHandle stream, out StreamUsage usage);
        [DllImport(Library)] public static extern void navkiln_stream_free(IntPtr stream);
        [DllImport(Library)] public static extern int navkiln_world_new_streamed(
            StreamHandle stream, ConfigHandle config, [MarshalAs(Utf8)] string agent, out WorldHandle world);
        [DllImport(Library)] public static extern int navkiln_set_anchors(
            WorldHandle world, Anchor* anchors, UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_world_new(
            MeshesHandle meshes, ConfigHandle config, [MarshalAs(Utf8)] string agent, out WorldHandle world);
        [DllImport(Library)] public static extern int navkiln_world_instance(
            WorldHandle world, out WorldHandle instance);
        [DllImport(Library)] public static extern int navkiln_world_version(WorldHandle world, out ulong version);
        [DllImport(Library)] public static extern int navkiln_world_info(WorldHandle world, out CWorldInfo info);
        [DllImport(Library)] public static extern int navkiln_world_prepare(
            WorldHandle world, [MarshalAs(Utf8)] string planner);
        [DllImport(Library)] public static extern void navkiln_world_free(IntPtr world);
        [DllImport(Library)] public static extern int navkiln_geometry_new(
            WorldHandle world, out GeometryHandle geometry);
        [DllImport(Library)] public static extern void navkiln_geometry_free(IntPtr geometry);
        [DllImport(Library)] public static extern int navkiln_add_box(
            WorldHandle world, [MarshalAs(Utf8)] string name, Vec3 centre, Vec3 size, double yaw,
            [MarshalAs(Utf8)] string area);
        [DllImport(Library)] public static extern int navkiln_add_cylinder(
            WorldHandle world, [MarshalAs(Utf8)] string name, Vec3 foot, double radius, double height,
            [MarshalAs(Utf8)] string area);
        [DllImport(Library)] public static extern int navkiln_add_prism(
            WorldHandle world, [MarshalAs(Utf8)] string name, double* outline, UIntPtr cornerCount, double bottom,
            double top, [MarshalAs(Utf8)] string area);
        [DllImport(Library)] public static extern int navkiln_add_link(
            WorldHandle world, [MarshalAs(Utf8)] string name, Vec3 from, Vec3 to, int bothWays, double cost,
            [MarshalAs(Utf8)] string area);
        [DllImport(Library)] public static extern int navkiln_add_geometry(
            WorldHandle world, [MarshalAs(Utf8)] string name, Vec3* vertices, UIntPtr vertexCount, uint* indices,
            UIntPtr triangleCount, [MarshalAs(Utf8)] string area);
        [DllImport(Library)] public static extern int navkiln_remove(WorldHandle world, [MarshalAs(Utf8)] string name);
        [DllImport(Library)] public static extern int navkiln_apply_within(
            WorldHandle world, [MarshalAs(Utf8)] string json, ulong budget, int threads);
        [DllImport(Library)] public static extern int navkiln_apply_to_all(
            IntPtr[] worlds, UIntPtr worldCount, [MarshalAs(Utf8)] string json);
        [DllImport(Library)] public static extern int navkiln_changed_tiles(out Tile* tiles, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_edits(WorldHandle world, out byte* json);
        [DllImport(Library)] public static extern int navkiln_path_new(out PathHandle path);
        [DllImport(Library)] public static extern int navkiln_path_status(PathHandle path);
        [DllImport(Library)] public static extern int navkiln_path_info(PathHandle path, out CPathInfo info);
        [DllImport(Library)] public static extern int navkiln_path_link(
            PathHandle path, UIntPtr index, out byte* name, out byte* area, out UIntPtr point);
        [DllImport(Library)] public static extern int navkiln_path_ends(PathHandle path, Place* ends, double* snapped);
        [DllImport(Library)] public static extern void navkiln_path_free(IntPtr path);
        [DllImport(Library)] public static extern int navkiln_find_path(
            WorldHandle world, Vec3 from, Vec3 to, COptions* options, PathHandle path);
        [DllImport(Library)] public static extern int navkiln_find_path_to_nearest(
            WorldHandle world, Vec3 from, Vec3* goals, UIntPtr goalCount, COptions* options, PathHandle path);
        [DllImport(Library)] public static extern int navkiln_find_paths(
            WorldHandle world, Vec3* starts, Vec3* goals, UIntPtr count, COptions* options, int threads,
            IntPtr[] paths);
        [DllImport(Library)] public static extern int navkiln_search_begin(
            WorldHandle world, Vec3 from, Vec3 to, COptions* options, out SearchHandle search);
        [DllImport(Library)] public static extern int navkiln_search_advance(
            SearchHandle search, ulong nodes, out int finished);
        [DllImport(Library)] public static extern int navkiln_search_path(SearchHandle search, PathHandle path);
        [DllImport(Library)] public static extern void navkiln_search_free(IntPtr search);
        [DllImport(Library)] public static extern int navkiln_check_path(
            WorldHandle world, PathHandle path, UIntPtr firstPoint, COptions* options);
        [DllImport(Library)] public static extern int navkiln_reachable(
            WorldHandle world, Vec3 from, Vec3 to, COptions* options);
        [DllImport(Library)] public static extern int navkiln_nearest(
            WorldHandle world, Vec3 point, COptions* options, out Place nearest);
        [DllImport(Library)] public static extern int navkiln_height(
            WorldHandle world, Vec3 point, COptions* options, out double height);
        [DllImport(Library)] public static extern int navkiln_raycast(
            WorldHandle world, Vec3 from, Vec3 to, COptions* options, out CStride stride);
        [DllImport(Library)] public static extern int navkiln_move(
            WorldHandle world, Vec3 from, Vec3 to, COptions* options, out CStride stride);
        [DllImport(Library)] public static extern int navkiln_nearest_wall(
            WorldHandle world, Vec3 point, double radius, COptions* options, out Wall wall);
        [DllImport(Library)] public static extern int navkiln_area(WorldHandle world, Place* point, out CArea area);
        [DllImport(Library)] public static extern int navkiln_attribute(
            WorldHandle world, [MarshalAs(Utf8)] string name, Place* point, out double value);
        [DllImport(Library)] public static extern int navkiln_random_points(
            WorldHandle world, ulong seed, Vec3* centre, double radius, COptions* options, Place* points,
            UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_crowd_new(
            WorldHandle world, ConfigHandle config, out CrowdHandle crowd);
        [DllImport(Library)] public static extern int navkiln_crowd_add_world(CrowdHandle crowd, WorldHandle world);
        [DllImport(Library)] public static extern int navkiln_crowd_configure(CrowdHandle crowd, ConfigHandle config);
        [DllImport(Library)] public static extern int navkiln_crowd_set_threads(CrowdHandle crowd, int threads);
        [DllImport(Library)] public static extern int navkiln_crowd_info(CrowdHandle crowd, out CCrowdInfo info);
        [DllImport(Library)] public static extern void navkiln_crowd_free(IntPtr crowd);
        [DllImport(Library)] public static extern int navkiln_crowd_add(
            CrowdHandle crowd, Vec3 position, CAgentOptions* options, out uint agent);
        [DllImport(Library)] public static extern int navkiln_crowd_remove(CrowdHandle crowd, uint agent);
        [DllImport(Library)] public static extern int navkiln_crowd_has(CrowdHandle crowd, uint agent);
        [DllImport(Library)] public static extern int navkiln_crowd_set_destination(
            CrowdHandle crowd, uint agent, Vec3 destination);
        [DllImport(Library)] public static extern int navkiln_crowd_set_velocity(
            CrowdHandle crowd, uint agent, Vec3 velocity);
        [DllImport(Library)] public static extern int navkiln_crowd_stop(CrowdHandle crowd, uint agent);
        [DllImport(Library)] public static extern int navkiln_crowd_set_paused(
            CrowdHandle crowd, uint agent, int paused);
        [DllImport(Library)] public static extern int navkiln_crowd_set_options(
            CrowdHandle crowd, uint agent, CAgentOptions* options);
        [DllImport(Library)] public static extern int navkiln_crowd_warp(CrowdHandle crowd, uint agent, Vec3 position);
        [DllImport(Library)] public static extern int navkiln_crowd_correct_position(
            CrowdHandle crowd, uint agent, Vec3 position);
        [DllImport(Library)] public static extern int navkiln_crowd_complete_link(CrowdHandle crowd, uint agent);
        [DllImport(Library)] public static extern int navkiln_crowd_step(
            CrowdHandle crowd, double seconds, out CEvent* events, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_crowd_agent(
            CrowdHandle crowd, uint agent, out CAgentState state);
        [DllImport(Library)] public static extern int navkiln_crowd_agents(
            CrowdHandle crowd, out CAgentState* states, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_crowd_options(
            CrowdHandle crowd, uint agent, out CAgentOptions options);
        [DllImport(Library)] public static extern int navkiln_crowd_path(
            CrowdHandle crowd, uint agent, out Vec3* points, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_crowd_save(
            CrowdHandle crowd, out void* bytes, out UIntPtr size);
        [DllImport(Library)] public static extern int navkiln_crowd_restore(
            CrowdHandle crowd, void* bytes, UIntPtr size);
        [DllImport(Library)] public static extern int navkiln_walker_new(
            WorldHandle world, Vec3 position, CAgentOptions* options, out WalkerHandle walker);
        [DllImport(Library)] public static extern int navkiln_walker_set_destination(
            WalkerHandle walker, Vec3 destination);
        [DllImport(Library)] public static extern int navkiln_walker_stop(WalkerHandle walker);
        [DllImport(Library)] public static extern int navkiln_walker_set_options(
            WalkerHandle walker, CAgentOptions* options);
        [DllImport(Library)] public static extern int navkiln_walker_warp(WalkerHandle walker, Vec3 position);
        [DllImport(Library)] public static extern int navkiln_walker_correct_position(
            WalkerHandle walker, Vec3 position);
        [DllImport(Library)] public static extern int navkiln_walker_complete_link(WalkerHandle walker);
        [DllImport(Library)] public static extern int navkiln_walker_steer(
            WalkerHandle walker, double seconds, out Vec3 velocity);
        [DllImport(Library)] public static extern int navkiln_walker_move(
            WalkerHandle walker, Vec3 velocity, double seconds, out CEvent* events, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_walker_step(
            WalkerHandle walker, double seconds, out CEvent* events, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_walker_state(WalkerHandle walker, out CAgentState state);
        [DllImport(Library)] public static extern int navkiln_walker_path(
            WalkerHandle walker, out Vec3* points, out UIntPtr count);
        [DllImport(Library)] public static extern int navkiln_walker_save(
            WalkerHandle walker, out void* bytes, out UIntPtr size);
        [DllImport(Library)] public static extern int navkiln_walker_restore(
            WalkerHandle walker, void* bytes, UIntPtr size);
        [DllImport(Library)] public static extern void navkiln_walker_free(IntPtr walker);
    }
}
