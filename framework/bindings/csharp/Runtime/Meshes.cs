using System;
using System.Collections.Generic;
using System.IO;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>The content of a .navkiln file: a mesh for each agent.</summary>
    public sealed unsafe class Meshes : NativeObject
    {
        internal readonly MeshesHandle Handle;

        internal Meshes(MeshesHandle handle) { Handle = handle; }

        internal override Handle Owned => Handle;

        public static Meshes Bake(Level level, Config config = null, BakeOptions options = null) =>
            Baking.Run(options, (CBakeOptions* given, out MeshesHandle made) =>
            {
                using (var call = new Call())
                    fixed (Vec3* vertices = level.Vertices.ToArray())
                    fixed (int* indices = level.Indices.ToArray())
                    fixed (byte* areas = level.Areas.ToArray())
                    {
                        var all = new CLevel
                        {
                            Vertices = vertices,
                            VertexCount = Call.Size(level.Vertices.Count),
                            Indices = (uint*)indices,
                            TriangleCount = Call.Size(level.Areas.Count),
                            Areas = areas,
                        };
                        all.AreaNames = call.Texts(level.AreaNames, out all.AreaCount);
                        return C.navkiln_bake_level(&all, Config.Of(config), given, out made);
                    }
            });

        /// <summary>Level files or a map, as one.</summary>
        public static Meshes Bake(IReadOnlyList<string> files, Config config = null, BakeOptions options = null) =>
            Baking.Run(options, (CBakeOptions* given, out MeshesHandle made) =>
            {
                using (var call = new Call())
                {
                    UIntPtr count;
                    byte** names = call.Texts(files, out count);
                    return C.navkiln_bake_files(names, count, Config.Of(config), given, out made);
                }
            });

        /// <summary>A finished mesh, such as that of Unity's NavMesh.CalculateTriangulation.</summary>
        public static Meshes Import(Vec3[] vertices, int[] indices, Config config = null)
        {
            MeshesHandle made;
            fixed (Vec3* points = vertices)
            fixed (int* corners = indices)
                return Of(C.navkiln_import(points, Call.Size(vertices.Length), (uint*)corners, null,
                    Level.RequireTriangles(indices.Length), Config.Of(config), out made), made);
        }

        public static Meshes Import(string file, Config config = null)
        {
            MeshesHandle made;
            return Of(C.navkiln_import_file(Call.Whole(file), Config.Of(config), out made), made);
        }

        public static Meshes Load(string file)
        {
            MeshesHandle made;
            return Of(C.navkiln_load(Call.Whole(file), out made), made);
        }

        public static Meshes Load(byte[] bytes)
        {
            MeshesHandle made;
            fixed (byte* start = bytes) return Of(C.navkiln_load_bytes(start, Call.Size(bytes.Length), out made), made);
        }

        /// <summary>It disposes of the stream, which must be able to seek.</summary>
        public static Meshes Load(Stream stream)
        {
            CSource source = StreamSource.Of(stream);
            MeshesHandle made;
            return Of(C.navkiln_load_source(&source, out made), made);
        }

        public string[] Agents
        {
            get
            {
                using (new Loan(Handle))
                {
                    CMeshesInfo info;
                    Call.Check(C.navkiln_meshes_info(Handle, out info));
                    return Call.Read(info.Agents, info.AgentCount);
                }
            }
        }

        public Summary Summarize(string agent = null)
        {
            Summary summary;
            Call.Check(C.navkiln_summarize(Handle, Call.Whole(agent), out summary));
            return summary;
        }

        public void Save(string file) => Call.Check(C.navkiln_save(Handle, Call.Whole(file)));

        public byte[] ToBytes()
        {
            void* bytes;
            UIntPtr size;
            Call.Check(C.navkiln_save_bytes(Handle, out bytes, out size));
            return Call.Take(bytes, size);
        }

        /// <summary>In the format of the file's extension.</summary>
        public void Export(string file, Config config = null, string agent = null) =>
            Call.Check(C.navkiln_export(Handle, Call.Whole(file), Config.Of(config), Call.Whole(agent)));

        static Meshes Of(int status, MeshesHandle made)
        {
            Call.Check(status);
            return new Meshes(made);
        }
    }

    /// <summary>A .navkiln file whose tiles are read as its worlds need them, within a budget of bytes.</summary>
    public sealed unsafe class MeshStream : NativeObject
    {
        const long DefaultBudget = 256 << 20;

        internal readonly StreamHandle Handle;

        public MeshStream(string file, long budget = DefaultBudget)
        {
            Call.Check(C.navkiln_stream_open(Call.Whole(file), (UIntPtr)checked((ulong)budget), out Handle));
        }

        /// <summary>It disposes of the stream, which must be able to seek, once no world needs it.</summary>
        public MeshStream(Stream stream, long budget = DefaultBudget)
        {
            var bytes = (UIntPtr)checked((ulong)budget);
            CSource source = StreamSource.Of(stream);
            Call.Check(C.navkiln_stream_open_source(&source, bytes, out Handle));
        }

        internal override Handle Owned => Handle;

        public StreamUsage Usage
        {
            get
            {
                StreamUsage usage;
                Call.Check(C.navkiln_stream_usage(Handle, out usage));
                return usage;
            }
        }
    }
}
