// Detour's side of the benchmark in detour.rs. It reads a level, and then answers one request at a time, so that the two
// sides can take turns.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

using Point = std::array<float, 3>;

// The kit's cells and body.
constexpr float CELL = 0.1f, CELL_HEIGHT = 0.05f, RADIUS = 0.3f, HEIGHT = 1.8f, STEP = 0.35f;
constexpr int MOST_CORNERS = 512;
constexpr Point REACH = {0.6f, 2.5f, 0.6f};

static void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

static std::vector<Point> read_points() {
    size_t count = 0;
    std::cin >> count;
    std::vector<Point> points(count);
    for (Point& point : points) std::cin >> point[0] >> point[1] >> point[2];
    return points;
}

template <typename Work> static double seconds_of(Work work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

// What it allocates lives as long as the program.
static dtNavMesh* bake(const std::vector<Point>& corners) {
    const int count = int(corners.size()), height = 36, climb = 7;
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count / 3);
    rcContext context(false);
    Point low, high;
    int width = 0, depth = 0;
    rcCalcBounds(corners[0].data(), count, low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), CELL, &width, &depth);
    rcHeightfield& field = *rcAllocHeightfield();
    rcCompactHeightfield& cells = *rcAllocCompactHeightfield();
    rcContourSet& outlines = *rcAllocContourSet();
    rcPolyMesh& mesh = *rcAllocPolyMesh();
    rcPolyMeshDetail& detail = *rcAllocPolyMeshDetail();
    require(rcCreateHeightfield(&context, field, width, depth, low.data(), high.data(), CELL, CELL_HEIGHT), "field");
    rcMarkWalkableTriangles(&context, 45, corners[0].data(), count, indices.data(), count / 3, areas.data());
    require(rcRasterizeTriangles(&context, corners[0].data(), areas.data(), count / 3, field, climb), "spans");
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, height, climb, field);
    rcFilterWalkableLowHeightSpans(&context, height, field);
    require(rcBuildCompactHeightfield(&context, height, climb, field, cells) && rcErodeWalkableArea(&context, 3, cells) &&
                rcBuildDistanceField(&context, cells) && rcBuildRegions(&context, cells, 0, 64, 400) &&
                rcBuildContours(&context, cells, 1.3f, 120, outlines) && rcBuildPolyMesh(&context, outlines, 6, mesh) &&
                rcBuildPolyMeshDetail(&context, mesh, cells, 1.0f, 0.2f, detail),
            "polygons");
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams terms{};
    terms.verts = mesh.verts, terms.vertCount = mesh.nverts, terms.nvp = mesh.nvp;
    terms.polys = mesh.polys, terms.polyCount = mesh.npolys, terms.polyAreas = mesh.areas, terms.polyFlags = mesh.flags;
    terms.detailMeshes = detail.meshes, terms.detailVerts = detail.verts, terms.detailVertsCount = detail.nverts;
    terms.detailTris = detail.tris, terms.detailTriCount = detail.ntris;
    terms.walkableHeight = HEIGHT, terms.walkableRadius = RADIUS, terms.walkableClimb = STEP;
    terms.cs = CELL, terms.ch = CELL_HEIGHT, terms.buildBvTree = true;
    rcVcopy(terms.bmin, mesh.bmin), rcVcopy(terms.bmax, mesh.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    dtNavMesh* navmesh = dtAllocNavMesh();
    require(dtCreateNavMeshData(&terms, &data, &size) && dtStatusSucceed(navmesh->init(data, size, 0)), "navmesh");
    return navmesh;
}

struct End {
    dtPolyRef polygon = 0;
    Point point{};
};

static End locate(const dtNavMeshQuery& query, const Point& point) {
    const dtQueryFilter filter;
    End end;
    query.findNearestPoly(point.data(), REACH.data(), &filter, &end.polygon, end.point.data());
    return end;
}

// The path's corners, or none if it does not get there.
static int find_path(const dtNavMeshQuery& query, const End& from, const End& to, Point* corners) {
    const dtQueryFilter filter;
    dtPolyRef polygons[MOST_CORNERS];
    int count = 0, corner_count = 0;
    query.findPath(from.polygon, to.polygon, from.point.data(), to.point.data(), &filter, polygons, &count, MOST_CORNERS);
    if (count == 0) return 0;
    query.findStraightPath(from.point.data(), to.point.data(), polygons, count, corners->data(), nullptr, nullptr,
                           &corner_count, MOST_CORNERS);
    return polygons[count - 1] == to.polygon ? corner_count : 0;
}

int main() {
    dtNavMesh* navmesh = bake(read_points());
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(navmesh, 4096)), "query");
    dtCrowd crowd;
    std::vector<Point> points, corners(MOST_CORNERS);
    std::vector<End> ends;
    for (std::string request; std::cin >> request; std::cout << std::endl) {
        if (request == "pairs") {
            points = read_points(), ends.clear();
            for (const Point& point : points) ends.push_back(locate(query, point));
            for (size_t at = 0; at < ends.size(); at += 2) {
                const int count = find_path(query, ends[at], ends[at + 1], corners.data());
                float length = count > 0 ? 0 : -1;
                for (int next = 1; next < count; next++) length += dtVdist(corners[next - 1].data(), corners[next].data());
                std::cout << length << ' ';
            }
        } else if (request == "query") {
            const auto locate_all = [&] {
                for (size_t at = 0; at < points.size(); at++) ends[at] = locate(query, points[at]);
            };
            const auto search_all = [&] {
                for (size_t at = 0; at < ends.size(); at += 2) find_path(query, ends[at], ends[at + 1], corners.data());
            };
            locate_all(), search_all();
            std::cout << seconds_of(locate_all) << ' ' << seconds_of(search_all);
        } else if (request == "gather") {
            require(crowd.init(int(ends.size() / 2), RADIUS, navmesh), "crowd");
            dtCrowdAgentParams agent{};
            agent.radius = RADIUS, agent.height = HEIGHT, agent.maxAcceleration = 8, agent.maxSpeed = 3.5f;
            agent.collisionQueryRange = 2.5f, agent.pathOptimizationRange = 30 * RADIUS;
            agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                                DT_CROWD_OPTIMIZE_TOPO;
            for (size_t at = 0; at < ends.size(); at += 2) {
                const int index = crowd.addAgent(ends[at].point.data(), &agent);
                require(crowd.requestMoveTarget(index, ends[at + 1].polygon, ends[at + 1].point.data()), "target");
            }
        } else if (request == "steer") {
            std::cout << seconds_of([&] { crowd.update(1.0f / 60, nullptr); });
            float speeds = 0;
            for (int index = 0; index < crowd.getAgentCount(); index++) speeds += dtVlen(crowd.getAgent(index)->vel);
            std::cout << ' ' << speeds;
        }
    }
}
