using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>Triangles to bake. A floor is wound so that (b - a) × (c - a) points up, as in Unity.</summary>
    public sealed class Level
    {
        internal readonly List<Vec3> Vertices = new List<Vec3>();
        internal readonly List<int> Indices = new List<int>();
        internal readonly List<byte> Areas = new List<byte>();
        internal readonly List<string> AreaNames = new List<string>();

        /// <param name="indices">Three for each triangle, into these vertices.</param>
        public Level Add(IReadOnlyList<Vec3> vertices, IReadOnlyList<int> indices, string area = "ground")
        {
            RequireTriangles(indices.Count);
            foreach (int index in indices)
            {
                if (index < 0 || index >= vertices.Count)
                    throw new ArgumentException($"an index is {index}, but there are {vertices.Count} vertices");
            }
            if (!AreaNames.Contains(area)) AreaNames.Add(area);
            byte number = checked((byte)AreaNames.IndexOf(area));
            for (int i = 0; i < indices.Count / 3; i++) Areas.Add(number);
            foreach (int index in indices) Indices.Add(Vertices.Count + index);
            Vertices.AddRange(vertices);
            return this;
        }

        internal static UIntPtr RequireTriangles(int indices)
        {
            if (indices % 3 != 0) throw new ArgumentException($"{indices} indices are not three for each triangle");
            return Call.Size(indices / 3);
        }
    }

    public sealed class BakeOptions
    {
        /// <summary>0 uses every core. The mesh does not depend on it.</summary>
        public int Threads { get; set; }

        /// <summary>Validates what each stage returns.</summary>
        public bool Check { get; set; }

        /// <summary>Gets the tiles that are done, and all, from one thread at a time.</summary>
        public Action<int, int> Progress { get; set; }

        public CancellationToken Cancellation { get; set; }

        /// <summary>An earlier bake, whose unchanged tiles are taken.</summary>
        public Meshes Reuse { get; set; }
    }

    /// <summary>One bake's options, as the library takes them.</summary>
    internal sealed unsafe class Baking
    {
        public delegate int Start(CBakeOptions* options, out MeshesHandle meshes);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int Reporter(IntPtr user, UIntPtr done, UIntPtr total);

        static readonly Reporter reporter = Report;

        Action<int, int> progress;
        ExceptionDispatchInfo failure;

        public static Meshes Run(BakeOptions given, Start start)
        {
            given = given ?? new BakeOptions();
            var baking = new Baking { progress = given.Progress };
            CancelHandle cancel;
            Call.Check(C.navkiln_cancel_new(out cancel));
            GCHandle user = GCHandle.Alloc(baking);
            try
            {
                using (cancel)
                using (var call = new Call())
                using (given.Cancellation.Register(() => C.navkiln_cancel_request(cancel)))
                {
                    var options = new CBakeOptions
                    {
                        Flags = given.Check ? 1u : 0u,
                        Threads = given.Threads,
                        Progress = given.Progress != null ? Marshal.GetFunctionPointerForDelegate(reporter) : IntPtr.Zero,
                        User = GCHandle.ToIntPtr(user),
                        Cancel = call.Borrow(cancel),
                        Reuse = call.Borrow(given.Reuse?.Owned),
                    };
                    MeshesHandle meshes;
                    int status = start(&options, out meshes);
                    baking.failure?.Throw();
                    if (status < 0) given.Cancellation.ThrowIfCancellationRequested();
                    Call.Check(status);
                    return new Meshes(meshes);
                }
            }
            finally
            {
                user.Free();
            }
        }

        // No exception may pass through the library, so one cancels the bake and is thrown after it.
        [MonoPInvokeCallback(typeof(Reporter))]
        static int Report(IntPtr user, UIntPtr done, UIntPtr total)
        {
            var baking = (Baking)GCHandle.FromIntPtr(user).Target;
            try
            {
                baking.progress(Call.Count(done), Call.Count(total));
                return 1;
            }
            catch (Exception thrown)
            {
                baking.failure = ExceptionDispatchInfo.Capture(thrown);
                return 0;
            }
        }
    }
}
