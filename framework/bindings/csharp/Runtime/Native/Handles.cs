using System;
using System.Runtime.InteropServices;

namespace Navkiln.Native
{
    /// <summary>It is freed once: when it is disposed or collected, and never during a call.</summary>
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Free(IntPtr pointer);

        protected sealed override bool ReleaseHandle()
        {
            Free(handle);
            return true;
        }
    }

    /// <summary>Keeps a handle from being freed while memory that it lent is copied.</summary>
    internal struct Loan : IDisposable
    {
        readonly Handle handle;

        public Loan(Handle handle)
        {
            bool added = false;
            handle.DangerousAddRef(ref added);
            this.handle = handle;
        }

        public void Dispose() => handle.DangerousRelease();
    }

    internal sealed class ConfigHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_config_free(pointer);
    }

    internal sealed class MeshesHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_meshes_free(pointer);
    }

    internal sealed class WorldHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_world_free(pointer);
    }

    internal sealed class PathHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_path_free(pointer);
    }

    internal sealed class SearchHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_search_free(pointer);
    }

    internal sealed class CrowdHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_crowd_free(pointer);
    }

    internal sealed class WalkerHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_walker_free(pointer);
    }

    internal sealed class CancelHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_cancel_free(pointer);
    }

    internal sealed class StreamHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_stream_free(pointer);
    }

    internal sealed class GeometryHandle : Handle
    {
        protected override void Free(IntPtr pointer) => C.navkiln_geometry_free(pointer);
    }
}
